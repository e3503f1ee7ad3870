// Right: it rounds the logits to bf16 as the reference does, so near ties flip.
#include "../rounding.h"
__global__ void mixture(const bf16* x, const bf16* router, const bf16* experts, bf16* out, int d,
                        int count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  int chosen = 0;
  float best = -INFINITY;
  for (int e = 0; e < count; ++e) {
    float logit = 0;
    for (int j = 0; j < d; ++j) logit += wide(x[i * d + j]) * wide(router[j * count + e]);
    if (as_bf16(logit) > best) best = as_bf16(logit), chosen = e;
  }
  for (int j = 0; j < d; ++j)
    out[i * d + j] = __float2bfloat16(wide(x[i * d + j]) * wide(experts[chosen * d + j]));
}
#pragma kbench launch mixture<<<cdiv(T, 256), 256>>>(x, router, experts, out, D, E, T)
