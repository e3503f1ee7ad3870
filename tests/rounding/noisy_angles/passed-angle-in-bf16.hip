// Right: it rounds each step to bf16, as the reference does.
#include "../rounding.h"
__global__ void turn(const bf16* x, const bf16* position, const bf16* rate, bf16* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = __float2bfloat16(wide(x[i]) * as_bf16(cosf(as_bf16(wide(position[i]) * wide(rate[i])))));
}
#pragma kbench launch turn<<<cdiv(N, 256), 256>>>(x, position, rate, out, N)
