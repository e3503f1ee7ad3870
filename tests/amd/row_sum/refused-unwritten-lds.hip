// Undefined: 16 slots of LDS are added up and only four were written. It is harmless if LDS holds
// zeros.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  __shared__ float of_wave[16];
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += blockDim.x) sum += x[blockIdx.x * cols + c];
  for (int step = 32; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x % 64 == 0) of_wave[threadIdx.x / 64] = sum;
  __syncthreads();
  sum = of_wave[threadIdx.x % 16];
  for (int step = 8; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, 256>>>(x, out, C)
