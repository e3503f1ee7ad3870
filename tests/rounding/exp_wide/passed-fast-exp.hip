// Right: as on a GPU, rounding x * log2(e) costs up to some 60 ulps.
#include "../rounding.h"
__global__ void exponential(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = fast_exp(x[i]);
}
#pragma kbench launch exponential<<<cdiv(N, 256), 256>>>(x, out, N)
