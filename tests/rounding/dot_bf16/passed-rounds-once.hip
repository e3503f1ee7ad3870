// Right: it multiplies and sums in fp32.
#include "../rounding.h"
__global__ void dot(const bf16* a, const bf16* b, bf16* out, int depth, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < depth; ++j) sum += wide(a[j]) * wide(b[j]);
  *out = __float2bfloat16(sum);
}
#pragma kbench launch dot<<<cdiv(1, 256), 256>>>(a, b, out, K, 1)
