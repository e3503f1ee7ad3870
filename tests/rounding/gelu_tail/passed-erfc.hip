// Right: erfc keeps the tail's digits, which the reference loses.
#include "../rounding.h"
__global__ void gelu(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = 0.5f * x[i] * erfcf(-x[i] * 0.70710678f);
}
#pragma kbench launch gelu<<<cdiv(N, 256), 256>>>(x, out, N)
