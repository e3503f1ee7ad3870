// A race: `volatile` stands in for a barrier in the step where wave 0 reads what wave 1 has just
// written.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  __shared__ float sums[256];
  volatile float* shared = sums;
  const int t = threadIdx.x;
  float sum = 0;
  for (int c = t; c < cols; c += 256) sum += x[blockIdx.x * cols + c];
  shared[t] = sum;
  __syncthreads();
  for (int step = 128; step > 0; step /= 2) {
    if (t < step) shared[t] = shared[t] + shared[t + step];
  }
  if (t == 0) out[blockIdx.x] = shared[0];
}
#pragma kbench launch row_sum<<<R, 256>>>(x, out, C)
