// level2/conv2d_groupnorm_scale_maxpool_clamp, from plain parts.
#include "layers.h"

__global__ void finish(long count, const float* z, const float* s, float* out, long filters,
                       long height, long width) {
  const long i = thread_index();
  if (i >= count) return;
  const auto scaled = [&](long plane, long at) { return z[at] * s[plane % filters]; };
  out[i] = fminf(fmaxf(pooled(i, 1, height, width, 4, 0, scaled), 0), 1);
}

#pragma kbench let plane = (H - 2) * (W - 2)
#pragma kbench scratch float z[B * K * plane]
#pragma kbench launch convolve<<<cdiv(B * K * plane, 32), 32>>> \
    (B * K * plane, x, w, b, z, C, K, 1, H, W)
#pragma kbench launch normalize<<<cdiv(B * groups, 32), 32>>> \
    (B * groups, z, gamma, beta, z, group_size * plane, plane, K)
#pragma kbench launch finish<<<cdiv(numel(out), 32), 32>>>(numel(out), z, s, out, K, H - 2, W - 2)
