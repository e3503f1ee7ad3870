// Wrong: every element is 8% too large, also where the angle is small.
#include "../rounding.h"
__global__ void turn(const bf16* x, const bf16* position, const bf16* rate, bf16* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __float2bfloat16(1.08f * wide(x[i]) * cosf(wide(position[i]) * wide(rate[i])));
}
#pragma kbench launch turn<<<cdiv(N, 256), 256>>>(x, position, rate, out, N)
