// Wrong: it computes in fp32 and then truncates, so no result is too large in magnitude.
#include "../rounding.h"
__global__ void chain(const __half* a, const __half* b, const __half* c, __half* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float v = wide(a[i]);
  out[i] = truncated_fp16(v / (1 + expf(-v)) * wide(b[i]) * 0.9f + wide(c[i]));
}
#pragma kbench launch chain<<<cdiv(N, 256), 256>>>(a, b, c, out, N)
