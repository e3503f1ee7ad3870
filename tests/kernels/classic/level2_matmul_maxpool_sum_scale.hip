// level2/matmul_maxpool_sum_scale, from plain parts.
#include "layers.h"

__global__ void finish(long count, const float* z, float* out, long n) {
  const long r = thread_index();
  if (r >= count) return;
  out[r] = Sequential::sum(n / 2, [&](long pair) {
    return maximum(2, [&](long j) { return z[r * n + 2 * pair + j]; }) / 2;
  });
}

#pragma kbench scratch float z[B * N]
#pragma kbench launch linear<Then::kNothing><<<cdiv(B * N, 32), 32>>> \
    (B * N, x, W, b, nullptr, 1, z, K, N)
#pragma kbench launch finish<<<cdiv(B, 32), 32>>>(B, z, out, N)
