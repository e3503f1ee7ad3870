// Right: it rounds to nearest, and matches the reference bit for bit.
#include "../rounding.h"
__global__ void multiply(const __half* a, const __half* b, __half* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __float2half(wide(a[i]) * wide(b[i]));
}
#pragma kbench launch multiply<<<cdiv(N, 256), 256>>>(a, b, out, N)
