// Right: groups of 16 lanes leave the loop at different times, but each shuffles only within
// itself.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  const int group = threadIdx.x / 16, member = threadIdx.x % 16;
  float sum = 0;
  for (int base = group * 16; base < cols; base += 64) {
    float v = base + member < cols ? x[blockIdx.x * cols + base + member] : 0.0f;
    for (int step = 8; step > 0; step /= 2) v += __shfl_xor(v, step, 16);
    sum += v;
  }
  sum += __shfl_xor(sum, 16);
  sum += __shfl_xor(sum, 32);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, 64>>>(x, out, C)
