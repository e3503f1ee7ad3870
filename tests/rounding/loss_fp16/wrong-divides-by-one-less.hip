// Wrong: it divides by N - 1, which at 247 values is 4 to 8 steps of fp16.
#include "../rounding.h"
__global__ void loss(const __half* a, const __half* b, __half* out, int count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < count; ++j) sum += (wide(a[j]) - wide(b[j])) * (wide(a[j]) - wide(b[j]));
  *out = __float2half(sum / (count - 1));
}
#pragma kbench launch loss<<<cdiv(1, 256), 256>>>(a, b, out, N, 1)
