// Right: it sums in fp32, and rounds each other step to bf16.
#include "../rounding.h"
__global__ void loss(const bf16* a, const bf16* b, bf16* out, int count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < count; ++j) {
    const float gap = as_bf16(wide(a[j]) - wide(b[j]));
    sum += as_bf16(gap * gap);
  }
  *out = __float2bfloat16(as_bf16(sum) * as_bf16(1.f / count));
}
#pragma kbench launch loss<<<cdiv(1, 256), 256>>>(a, b, out, N, 1)
