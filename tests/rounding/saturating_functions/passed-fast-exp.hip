// Right: each is written with a fast exp, and keeps its tail.
#include "../rounding.h"
__global__ void functions(const float* x, float* sigmoid, float* softplus, float* mish, float* gelu,
                          long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = x[i], e = fast_exp(fminf(v, 20.f));
  sigmoid[i] = 1 / (1 + fast_exp(-v));
  softplus[i] = fmaxf(v, 0.f) + log1pf(fast_exp(-fabsf(v)));
  mish[i] = v * (e * (e + 2) / (e * (e + 2) + 2));
  gelu[i] = v / (1 + fast_exp(-1.59576912f * (v + 0.044715f * v * v * v)));
}
#pragma kbench launch functions<<<cdiv(N, 256), 256>>>(x, sigmoid, softplus, mish, gelu, N)
