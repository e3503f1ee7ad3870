// Right: erf is Abramowitz and Stegun's 7.1.26, with an absolute error of 1.5e-7.
#include "../rounding.h"
__global__ void gelu(const float* x, float* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float z = fabsf(x[i]) * 0.70710678f, t = 1 / (1 + 0.3275911f * z);
  const float high = 1.421413741f + t * (-1.453152027f + t * 1.061405429f);
  const float series = t * (0.254829592f + t * (-0.284496736f + t * high));
  out[i] = 0.5f * x[i] * (1 + copysignf(1 - series * fast_exp(-z * z), x[i]));
}
#pragma kbench launch gelu<<<cdiv(N, 256), 256>>>(x, out, N)
