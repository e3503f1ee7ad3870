// llm/cross_entropy, from plain parts.
#include "layers.h"

__global__ void project(long count, const Bf16* x, const Bf16* w, float* z, long k, long n) {
  const long i = thread_index();
  if (i >= count) return;
  z[i] = stored<kFused>(Sequential::sum(
      k, [&](long j) { return loaded(x[i / n * k + j]) * loaded(w[j * n + i % n]); }));
}

#pragma kbench scratch float z[B * V]
#pragma kbench zero out
#pragma kbench launch project<<<cdiv(B * V, 32), 32>>>(B * V, x, w, z, K, V)
#pragma kbench launch add_losses<dtype(label)><<<cdiv(B, 32), 32>>>(B, z, label, out, V)
