// Right: exp of a running sum of logarithms, whose rounding costs up to about 2e-5.
#include "../rounding.h"
__global__ void cumprod(const float* x, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (long j = i * cols; j < (i + 1) * cols; ++j) out[j] = expf(sum += logf(x[j]));
}
#pragma kbench launch cumprod<<<cdiv(B, 256), 256>>>(x, out, L, B)
