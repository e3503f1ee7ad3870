// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Task:   level1/square_matmul
// Data:   a, b, out [n, n]; fp32; any n from 1 to 46340, so that an index fits an int.
// Launch: one block of 256 threads per 128 x 128 tile of out.
// Method: every load moves 16 bytes. For that a thread's rows and columns come in runs of four, and
//         the tile of a is stored transposed. `kbench tune` can choose the tiles' depth.
// Cost:   bound by arithmetic; 4 reads of shared memory for 64 multiply-adds.
#include <hip/hip_runtime.h>

#pragma kbench tune DEPTH 16 8 32

constexpr int kTile = 128;
constexpr int kOwn = 8;
constexpr int kSide = kTile / kOwn;
constexpr int kThreads = kSide * kSide;

struct alignas(16) Run {
  float at[4];
};

// Rows start on a multiple of 16 bytes only if 4 divides n.
template <bool Aligned>
__device__ Run load(const float* matrix, int row, int col, int n) {
  Run run = {};
  if (row >= n || col >= n) return run;
  if constexpr (Aligned) {
    run = *reinterpret_cast<const Run*>(matrix + row * n + col);
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) run.at[i] = col + i < n ? matrix[row * n + col + i] : 0;
  }
  return run;
}

template <bool Aligned>
__global__ void __launch_bounds__(kThreads, 2)
    matmul(const float* a, const float* b, float* out, int n) {
  __shared__ Run a_tile[DEPTH][kTile / 4 + 1];
  __shared__ Run b_tile[DEPTH][kTile / 4];
  const int x = threadIdx.x % kSide;
  const int y = threadIdx.x / kSide;
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;

  float sums[kOwn][kOwn] = {};
  for (int start = 0; start < n; start += DEPTH) {
#pragma unroll
    for (int first = 0; first < kTile * DEPTH; first += kThreads * 4) {
      const unsigned i = first + threadIdx.x * 4;
      const unsigned row = i / DEPTH;
      const Run of_a = load<Aligned>(a, top + row, start + i % DEPTH, n);
      const Run of_b = load<Aligned>(b, start + i / kTile, left + i % kTile, n);
#pragma unroll
      for (int k = 0; k < 4; ++k) a_tile[i % DEPTH + k][row / 4].at[row % 4] = of_a.at[k];
      b_tile[i / kTile][i % kTile / 4] = of_b;
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < DEPTH; ++k) {
      const Run of_a[] = {a_tile[k][y], a_tile[k][y + kSide]};
      const Run of_b[] = {b_tile[k][x], b_tile[k][x + kSide]};
#pragma unroll
      for (int i = 0; i < kOwn; ++i) {
#pragma unroll
        for (int j = 0; j < kOwn; ++j) sums[i][j] += of_a[i / 4].at[i % 4] * of_b[j / 4].at[j % 4];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < kOwn; ++i) {
#pragma unroll
    for (int j = 0; j < kOwn; ++j) {
      const int row = top + (y + i / 4 * kSide) * 4 + i % 4;
      const int col = left + (x + j / 4 * kSide) * 4 + j % 4;
      if (row < n && col < n) out[row * n + col] = sums[i][j];
    }
  }
}

#pragma kbench let tiles = cdiv(N, kTile)
#pragma kbench launch matmul<N % 4 == 0><<<dim3(tiles, tiles), kThreads>>>(a, b, out, N)
