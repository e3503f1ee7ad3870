// Right: it uses the device's __expf.
#include "../rounding.h"
__global__ void exponential(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __expf(x[i]);
}
#pragma kbench launch exponential<<<cdiv(N, 256), 256>>>(x, out, N)
