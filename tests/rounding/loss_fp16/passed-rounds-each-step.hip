// Right: it sums in fp32, and rounds each other step to fp16.
#include "../rounding.h"
__global__ void loss(const __half* a, const __half* b, __half* out, int count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < count; ++j) {
    const float gap = as_fp16(wide(a[j]) - wide(b[j]));
    sum += as_fp16(gap * gap);
  }
  *out = __float2half(as_fp16(sum) * as_fp16(1.f / count));
}
#pragma kbench launch loss<<<cdiv(1, 256), 256>>>(a, b, out, N, 1)
