// level1/layer_norm, from plain parts.
#include "layers.h"

#pragma kbench launch normalize<<<cdiv(B, 32), 32>>> \
    (B, x, gamma, beta, out, C * H * W, 1, C * H * W)
