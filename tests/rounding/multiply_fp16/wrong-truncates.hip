// Wrong: half of the results are one step too near zero, and none is too far.
#include "../rounding.h"
__global__ void multiply(const __half* a, const __half* b, __half* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = truncated_fp16(wide(a[i]) * wide(b[i]));
}
#pragma kbench launch multiply<<<cdiv(N, 256), 256>>>(a, b, out, N)
