// Right: takes the mean, and then the squares about it, each with atomics.
#include "../../sums.h"

// sums holds each sample's sum, and then its sum of squares.
__global__ void add_powers(const float* x, float* sums, long n, int power) {
  const float mean = power == 2 ? sums[2 * blockIdx.x] / n : 0;
  float sum = 0;
  for (long j = threadIdx.x; j < n; j += blockDim.x) {
    const float gap = x[blockIdx.x * n + j] - mean;
    sum += power == 2 ? gap * gap : gap;
  }
  atomicAdd(sums + 2 * blockIdx.x + power - 1, sum);
}

__global__ void standardize(const float* x, const float* gamma, const float* beta,
                            const float* sums, float* out, long n) {
  const long j = thread_index();
  if (j >= n) return;
  const float deviation = sqrtf(sums[2 * blockIdx.y + 1] / n + 1e-5f);
  const long i = blockIdx.y * n + j;
  out[i] = (x[i] - sums[2 * blockIdx.y] / n) / deviation * gamma[j] + beta[j];
}

#pragma kbench let n = C * H * W
#pragma kbench scratch float sums[2 * B]
#pragma kbench zero sums
#pragma kbench launch add_powers<<<B, 256>>>(x, sums, n, 1)
#pragma kbench launch add_powers<<<B, 256>>>(x, sums, n, 2)
#pragma kbench launch standardize<<<dim3(cdiv(n, 256), B), 256>>>(x, gamma, beta, sums, out, n)
