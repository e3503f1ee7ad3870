// Wrong: it cuts the tail where GELU is still -0.004.
#include "../rounding.h"
__global__ void gelu(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = x[i] < -3 ? 0.f : 0.5f * x[i] * (1 + erff(x[i] * 0.70710678f));
}
#pragma kbench launch gelu<<<cdiv(N, 256), 256>>>(x, out, N)
