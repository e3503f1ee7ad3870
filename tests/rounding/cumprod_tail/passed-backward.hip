// Right: each product is taken by itself, from its last factor to its first.
#include "../rounding.h"
__global__ void cumprod(const float* x, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float product = 1;
  for (long j = i; j >= i - i % cols; --j) product *= x[j];
  out[i] = flushed(product);
}
#pragma kbench launch cumprod<<<cdiv(B * L, 256), 256>>>(x, out, L, B * L)
