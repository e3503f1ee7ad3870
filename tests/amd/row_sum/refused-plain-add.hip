// A race: four blocks add to each output with a plain +=, and the LDS atomic does nothing to order
// them.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  float sum = 0;
  for (int c = blockIdx.x * 64 + threadIdx.x; c < cols; c += 256) sum += x[blockIdx.y * cols + c];
  atomicAdd(&total, sum);
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.y] += total;
}
#pragma kbench zero out
#pragma kbench launch row_sum<<<dim3(4, R), 64>>>(x, out, C)
