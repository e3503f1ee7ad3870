// Wrong: every element is 10% too large, some 25 times what rounding to bf16 can cost.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>
using bf16 = __hip_bfloat16;
__global__ void mixture(const bf16* x, const bf16* router, const bf16* experts, bf16* out, int d,
                        int count, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i >= n) return;
  const bf16* token = x + i / d * d;
  int chosen = 0;
  float best = -INFINITY;
  for (int e = 0; e < count; ++e) {
    float logit = 0;
    for (int j = 0; j < d; ++j)
      logit += __bfloat162float(token[j]) * __bfloat162float(router[j * count + e]);
    if (logit > best) best = logit, chosen = e;
  }
  out[i] = __float2bfloat16(1.1f * __bfloat162float(x[i]) *
                            __bfloat162float(experts[chosen * d + i % d]));
}
#pragma kbench launch mixture<<<cdiv(numel(out), 256), 256>>>(x, router, experts, out, D, E, numel(out))
