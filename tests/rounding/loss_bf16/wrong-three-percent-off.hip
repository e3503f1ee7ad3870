// Wrong: the loss is 3% too small, nearly 8 times what one rounding can cost.
#include "../rounding.h"
__global__ void loss(const bf16* a, const bf16* b, bf16* out, int count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < count; ++j) sum += (wide(a[j]) - wide(b[j])) * (wide(a[j]) - wide(b[j]));
  *out = __float2bfloat16(0.97f * sum / count);
}
#pragma kbench launch loss<<<cdiv(1, 256), 256>>>(a, b, out, N, 1)
