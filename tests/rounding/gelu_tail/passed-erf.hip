// Right: 1 + erf cancels in the tail, and is 0 below about -5.5.
#include "../rounding.h"
__global__ void gelu(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = 0.5f * x[i] * (1 + erff(x[i] * 0.70710678f));
}
#pragma kbench launch gelu<<<cdiv(N, 256), 256>>>(x, out, N)
