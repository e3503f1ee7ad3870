// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Task:   level1/square_matmul
// Data:   a, b, out [n, n]; fp32; any n from 1 to 46340, so that an index fits an int.
// Launch: one block of 256 threads per 128 x 128 tile of out.
// Method: each thread keeps 8 x 8 sums in registers, so a value that it reads serves eight of them.
//         Its rows and columns are 16 apart, so that neighbouring lanes read neighbours.
// Cost:   bound by issuing instructions; 16 reads of shared memory for 64 multiply-adds.
#include <hip/hip_runtime.h>

constexpr int kTile = 128;
constexpr int kDepth = 16;
constexpr int kOwn = 8;
constexpr int kSide = kTile / kOwn;
constexpr int kThreads = kSide * kSide;

__device__ float load(const float* matrix, int row, int col, int n) {
  return row < n && col < n ? matrix[row * n + col] : 0;
}

// The 2 caps the registers, so that one block can compute while another waits for memory.
__global__ void __launch_bounds__(kThreads, 2)
    matmul(const float* a, const float* b, float* out, int n) {
  __shared__ float a_tile[kTile][kDepth + 1];  // The padding puts rows in different banks.
  __shared__ float b_tile[kDepth][kTile];
  const int x = threadIdx.x % kSide;
  const int y = threadIdx.x / kSide;
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;

  float sums[kOwn][kOwn] = {};
  for (int start = 0; start < n; start += kDepth) {
#pragma unroll
    for (int first = 0; first < kTile * kDepth; first += kThreads) {
      const unsigned i = first + threadIdx.x;
      a_tile[i / kDepth][i % kDepth] = load(a, top + i / kDepth, start + i % kDepth, n);
      b_tile[i / kTile][i % kTile] = load(b, start + i / kTile, left + i % kTile, n);
    }
    __syncthreads();
#pragma unroll 4
    for (int k = 0; k < kDepth; ++k) {
#pragma unroll
      for (int i = 0; i < kOwn; ++i) {
#pragma unroll
        for (int j = 0; j < kOwn; ++j) {
          sums[i][j] += a_tile[y + i * kSide][k] * b_tile[k][x + j * kSide];
        }
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < kOwn; ++i) {
#pragma unroll
    for (int j = 0; j < kOwn; ++j) {
      const int row = top + y + i * kSide;
      const int col = left + x + j * kSide;
      if (row < n && col < n) out[row * n + col] = sums[i][j];
    }
  }
}

#pragma kbench let tiles = cdiv(N, kTile)
#pragma kbench launch matmul<<<dim3(tiles, tiles), kThreads>>>(a, b, out, N)
