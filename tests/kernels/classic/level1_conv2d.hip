// level1/conv2d, from plain parts.
#include "layers.h"

#pragma kbench launch convolve<<<cdiv(numel(out), 32), 32>>> \
    (numel(out), x, w, nullptr, out, C, K, 1, H, W)
