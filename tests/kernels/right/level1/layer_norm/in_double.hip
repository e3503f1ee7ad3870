// Right: takes the sum and the sum of squares in one pass, in double.
#include "../../sums.h"

__global__ void standardize(const float* x, const float* gamma, const float* beta,
                            const double* sums, float* out, long n) {
  const long j = thread_index();
  if (j >= n) return;
  const double mean = sums[2 * blockIdx.y] / n;
  const double deviation = std::sqrt(sums[2 * blockIdx.y + 1] / n - mean * mean + 1e-5);
  const long i = blockIdx.y * n + j;
  out[i] = (x[i] - mean) / deviation * gamma[j] + beta[j];
}

__global__ void add_moments(const float* x, double* sums, long n) {
  double sum = 0;
  double squares = 0;
  for (long j = threadIdx.x; j < n; j += blockDim.x) {
    const double value = x[blockIdx.x * n + j];
    sum += value;
    squares += value * value;
  }
  atomicAdd(sums + 2 * blockIdx.x, sum);
  atomicAdd(sums + 2 * blockIdx.x + 1, squares);
}

#pragma kbench let n = C * H * W
#pragma kbench scratch double sums[2 * B]
#pragma kbench zero sums
#pragma kbench launch add_moments<<<B, 256>>>(x, sums, n)
#pragma kbench launch standardize<<<dim3(cdiv(n, 256), B), 256>>> \
    (x, gamma, beta, sums, out, n)
