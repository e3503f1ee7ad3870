// GELU: out[i] = x[i] * (1 + erf(x[i] / sqrt(2))) / 2.
// Task:   level1/gelu
// Data:   x, out of any one shape; fp32.
// Launch: one thread per element.
#include <hip/hip_runtime.h>

__global__ void gelu(const float* x, float* out, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 0.5f * x[i] * (1 + erff(x[i] * 0.70710678f));
}

#pragma kbench launch gelu<<<cdiv(numel(x), 256), 256>>>(x, out, numel(x))
