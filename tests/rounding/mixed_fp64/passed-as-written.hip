// Right: it uses fp32 where the reference does, with a fast exp.
#include "../rounding.h"
__global__ void mix(const double* x, const float* w, double* scaled, double* gated, long n) {
  const long i = thread_index();
  if (i >= n) return;
  scaled[i] = x[i] * fast_exp(w[i]);
  gated[i] = x[i] * (1 / (1 + fast_exp(-float(x[i]))));
}
#pragma kbench launch mix<<<cdiv(N, 256), 256>>>(x, w, scaled, gated, N)
