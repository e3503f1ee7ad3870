// Right: it uses double throughout, so it is more exact than the reference.
#include "../rounding.h"
__global__ void mix(const double* x, const float* w, double* scaled, double* gated, long n) {
  const long i = thread_index();
  if (i >= n) return;
  scaled[i] = x[i] * exp(double(w[i]));
  gated[i] = x[i] / (1 + exp(-x[i]));
}
#pragma kbench launch mix<<<cdiv(N, 256), 256>>>(x, w, scaled, gated, N)
