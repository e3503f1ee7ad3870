// Right: these usual forms are an ulp of 1 off, which is all of a value in the tail.
#include "../rounding.h"
__global__ void functions(const float* x, float* sigmoid, float* softplus, float* mish, float* gelu,
                          long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = x[i], soft = v > 20 ? v : logf(1 + expf(v));
  sigmoid[i] = 0.5f * tanhf(0.5f * v) + 0.5f;
  softplus[i] = soft;
  mish[i] = v * tanhf(soft);
  gelu[i] = 0.5f * v * (1 + tanhf(0.79788456f * (v + 0.044715f * v * v * v)));
}
#pragma kbench launch functions<<<cdiv(N, 256), 256>>>(x, sigmoid, softplus, mish, gelu, N)
