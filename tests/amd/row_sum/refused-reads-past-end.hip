// Out of bounds: the last row's last group of four runs past the end of x, and is only then masked
// to 0.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  float sum = 0;
  for (int c = threadIdx.x * 4; c < cols; c += 256) {
    float four[4];
    memcpy(four, x + blockIdx.x * cols + c, sizeof four);
    for (int e = 0; e < 4; ++e) sum += __int_as_float(__float_as_int(four[e]) * int(c + e < cols));
  }
  for (int step = 32; step > 0; step /= 2) sum += __shfl_xor(sum, step);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, 64>>>(x, out, C)
