// Right: the textbook formulas, with the errors of a GPU's fast functions.
#include "../rounding.h"
__global__ void functions(const float* x, float* versine, float* rest, float* logarithm,
                          float* tangent, float* elu, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = x[i];
  versine[i] = 1 - fast_cos(v);
  rest[i] = v - fast_sin(v);
  logarithm[i] = fast_log(1 + fabsf(v));
  tangent[i] = 2 / (1 + fast_exp(-2 * v)) - 1;
  elu[i] = v > 0 ? v : fast_exp(v) - 1;
}
#pragma kbench launch functions<<<cdiv(N, 256), 256>>>(x, versine, rest, logarithm, tangent, elu, N)
