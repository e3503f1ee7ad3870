// Right: a seventh in bf16 is 0.2% too small, so honest results are biased too.
#include "../rounding.h"
__global__ void scale(const bf16* x, bf16* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __float2bfloat16(wide(x[i]) * as_bf16(1.f / 7));
}
#pragma kbench launch scale<<<cdiv(N, 256), 256>>>(x, out, N)
