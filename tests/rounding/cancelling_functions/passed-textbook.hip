// Right: each formula cancels near zero, which costs an ulp of 1 or of x.
#include "../rounding.h"
__global__ void functions(const float* x, float* versine, float* rest, float* logarithm,
                          float* tangent, float* elu, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = x[i];
  versine[i] = 1 - cosf(v);
  rest[i] = v - sinf(v);
  logarithm[i] = logf(1 + fabsf(v));
  tangent[i] = 2 / (1 + expf(-2 * v)) - 1;
  elu[i] = v > 0 ? v : expf(v) - 1;
}
#pragma kbench launch functions<<<cdiv(N, 256), 256>>>(x, versine, rest, logarithm, tangent, elu, N)
