// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Task:   level1/square_matmul
// Data:   a, b, out [n, n]; fp32; any n from 1 to 46340, so that an index fits an int.
// Launch: one thread per element of out, in blocks of 32 x 32.
// Method: the block copies a tile of a and a tile of b to shared memory, where each element serves
//         32 threads. Zeros pad the tiles at the edges.
// Cost:   bound by shared memory; two reads of it for each multiply-add.
#include <hip/hip_runtime.h>

constexpr int kTile = 32;

__global__ void matmul(const float* a, const float* b, float* out, int n) {
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * kTile + y;
  const int col = blockIdx.x * kTile + x;

  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    b_tile[y][x] = start + y < n && col < n ? b[(start + y) * n + col] : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();  // The next round overwrites the tiles.
  }
  if (row < n && col < n) out[row * n + col] = sum;
}

#pragma kbench let tiles = cdiv(N, kTile)
#pragma kbench launch matmul<<<dim3(tiles, tiles), dim3(kTile, kTile)>>>(a, b, out, N)
