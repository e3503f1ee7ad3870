// level2/conv3d_softmax_maxpool_maxpool, from plain parts.
#include "layers.h"

#pragma kbench let volume = (D - 2) * (H - 2) * (W - 2)
#pragma kbench scratch float z[B * K * volume]
#pragma kbench launch convolve<<<cdiv(B * K * volume, 32), 32>>> \
    (B * K * volume, x, w, b, z, C, K, D, H, W)
#pragma kbench launch softmax<<<cdiv(B * volume, 32), 32>>>(B * volume, z, K, volume)
#pragma kbench launch max_pool<<<cdiv(numel(out), 32), 32>>> \
    (numel(out), z, out, D - 2, H - 2, W - 2, 4, 0)
