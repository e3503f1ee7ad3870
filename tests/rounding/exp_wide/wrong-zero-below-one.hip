// Wrong: every result below 1 is 0, which is half of them.
#include "../rounding.h"
__global__ void exponential(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = x[i] < 0 ? 0.f : expf(x[i]);
}
#pragma kbench launch exponential<<<cdiv(N, 256), 256>>>(x, out, N)
