// Wrong: from column 32 on, it uses the factor before the right one.
#include "../rounding.h"
__global__ void cumprod(const float* x, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float product = 1;
  for (long j = i * cols; j < (i + 1) * cols; ++j) out[j] = product *= x[j % cols < 32 ? j : j - 1];
}
#pragma kbench launch cumprod<<<cdiv(B, 256), 256>>>(x, out, L, B)
