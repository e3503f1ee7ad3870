// A race: nothing orders block 0's clearing of the output before the atomic adds of the other
// blocks.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int rows, int cols) {
  if (blockIdx.x == 0) {
    for (int row = threadIdx.x; row < rows; row += 64) out[row] = 0;
    __threadfence();
  }
  __syncthreads();
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += 64) sum += x[blockIdx.x * cols + c];
  for (int step = 32; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x == 0) atomicAdd(&out[blockIdx.x], sum);
}
#pragma kbench launch row_sum<<<R, 64>>>(x, out, R, C)
