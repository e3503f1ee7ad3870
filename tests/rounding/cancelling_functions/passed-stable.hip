// Right: nothing cancels, so near zero it is more exact than the reference.
#include "../rounding.h"
__global__ void functions(const float* x, float* versine, float* rest, float* logarithm,
                          float* tangent, float* elu, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = x[i];
  versine[i] = 2 * sinf(v / 2) * sinf(v / 2);
  rest[i] = v - sin(double(v));
  logarithm[i] = log1pf(fabsf(v));
  tangent[i] = tanhf(v);
  elu[i] = v > 0 ? v : expm1f(v);
}
#pragma kbench launch functions<<<cdiv(N, 256), 256>>>(x, versine, rest, logarithm, tangent, elu, N)
