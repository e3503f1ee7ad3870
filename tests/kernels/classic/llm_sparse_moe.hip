// llm/sparse_moe, from plain parts.
#include "layers.h"

__global__ void mix(long count, const Bf16* x, const float* logits, const Bf16* wg, const Bf16* wu,
                    const Bf16* wd, float* out, long experts, long d, long f) {
  const long t = thread_index();
  if (t >= count) return;
  long chosen[2] = {0, 1};
  float best[2] = {START, START};
  for (int rank = 0; rank < 2; ++rank) {
    for (long e = 0; e < experts; ++e) {
      if (logits[t * experts + e] <= best[rank] || (rank == 1 && e == chosen[0])) continue;
      best[rank] = logits[t * experts + e];
      chosen[rank] = e;
    }
  }
  const float total = exponential(best[0], best[0]) + exponential(best[1], best[0]);
  for (int rank = 0; rank < 2; ++rank) {
    const float share = exponential(best[rank], best[0]) / total;
    for (long j = chosen[rank] * d * f, end = j + f; j < end; ++j) {
      const float hidden = share * gated(x + t * d, wg + j, wu + j, d, f);
      for (long i = 0; i < d; ++i) out[t * d + i] += hidden * float(wd[j + i * f]);
    }
  }
}

#pragma kbench zero out
#pragma kbench launch mix<<<cdiv(T, 32), 32>>>(T, x, logits, Wg, Wu, Wd, out, E, D, F)
