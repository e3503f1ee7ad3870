// Right: every step and the constant are rounded to fp16, as its own arithmetic does.
#include "../rounding.h"
__global__ void chain(const __half* a, const __half* b, const __half* c, __half* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = wide(a[i]);
  const float silu = as_fp16(v / as_fp16(1 + as_fp16(expf(-v))));
  out[i] = __float2half(as_fp16(as_fp16(silu * wide(b[i])) * as_fp16(0.9f)) + wide(c[i]));
}
#pragma kbench launch chain<<<cdiv(N, 256), 256>>>(a, b, c, out, N)
