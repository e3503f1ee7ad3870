// Right: it computes in double, with log in place of log1p.
#include "../rounding.h"
__global__ void softplus(const double* x, double* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = log(1 + exp(x[i]));
}
#pragma kbench launch softplus<<<cdiv(N, 256), 256>>>(x, out, N)
