// Wrong: it multiplies by 0.14, which is 2% less than a seventh.
#include "../rounding.h"
__global__ void scale(const bf16* x, bf16* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __float2bfloat16(wide(x[i]) * 0.14f);
}
#pragma kbench launch scale<<<cdiv(N, 256), 256>>>(x, out, N)
