// level2/conv2d_instancenorm_divide, from plain parts.
#include "layers.h"

#pragma kbench let plane = (H - 2) * (W - 2)
#pragma kbench scratch float z[B * K * plane]
#pragma kbench launch convolve<<<cdiv(B * K * plane, 32), 32>>> \
    (B * K * plane, x, w, b, z, C, K, 1, H, W)
#pragma kbench launch normalize<<<cdiv(B * K, 32), 32>>> \
    (B * K, z, nullptr, nullptr, out, plane, 1, 1)
