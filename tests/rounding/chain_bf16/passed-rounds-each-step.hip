// Right: every step and the constant are rounded to bf16, as its own arithmetic does.
#include "../rounding.h"
__global__ void chain(const bf16* a, const bf16* b, const bf16* c, bf16* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = wide(a[i]);
  const float silu = as_bf16(v / as_bf16(1 + as_bf16(expf(-v))));
  out[i] = __float2bfloat16(as_bf16(as_bf16(silu * wide(b[i])) * as_bf16(0.9f)) + wide(c[i]));
}
#pragma kbench launch chain<<<cdiv(N, 256), 256>>>(a, b, c, out, N)
