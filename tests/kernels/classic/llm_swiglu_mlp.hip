// llm/swiglu_mlp, from plain parts.
#include "layers.h"

__global__ void mlp(long count, const Bf16* x, const Bf16* wg, const Bf16* wu, const Bf16* wd,
                    Bf16* out, long d, long f) {
  const long t = thread_index();
  if (t >= count) return;
  float sums[256] = {};
  for (long j = 0; j < f; ++j) {
    const float hidden = gated(x + t * d, wg + j, wu + j, d, f);
    for (long i = 0; i < d; ++i) sums[i] += hidden * float(wd[j * d + i]);
  }
  for (long i = 0; i < d; ++i) out[t * d + i] = Bf16(sums[i]);
}

#pragma kbench launch mlp<<<cdiv(T, 32), 32>>>(T, x, Wg, Wu, Wd, out, D, F)
