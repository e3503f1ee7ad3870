// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Task:   level1/square_matmul
// Data:   a, b, out [n, n]; fp32; any n from 1 to 46340, so that an index fits an int.
// Launch: one thread per element of out, in blocks of 32 x 32.
// Method: the formula as written.
// Cost:   bound by memory requests; the lanes of a wave are in different rows, so each of their
//         reads of a touches a cache line of its own.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* out, int n) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || col >= n) return;

  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
  out[row * n + col] = sum;
}

#pragma kbench launch matmul<<<dim3(cdiv(N, 32), cdiv(N, 32)), dim3(32, 32)>>>(a, b, out, N)
