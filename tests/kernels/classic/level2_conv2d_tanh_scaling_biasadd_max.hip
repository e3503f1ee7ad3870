// level2/conv2d_tanh_scaling_biasadd_max, from plain parts.
#include "layers.h"

__global__ void finish(long count, const float* z, const float* c, float* out, long filters,
                       long height, long width) {
  const long i = thread_index();
  if (i >= count) return;
  out[i] = pooled(i, 1, height, width, 4, 0, [&](long plane, long at) {
    return 2 * hyperbolic_tangent(z[at]) + c[plane % filters];
  });
}

#pragma kbench let plane = (H - 2) * (W - 2)
#pragma kbench scratch float z[B * K * plane]
#pragma kbench launch convolve<<<cdiv(B * K * plane, 32), 32>>> \
    (B * K * plane, x, w, b, z, C, K, 1, H, W)
#pragma kbench launch finish<<<cdiv(numel(out), 32), 32>>>(numel(out), z, c, out, K, H - 2, W - 2)
