// level1/max_pool2d, from plain parts.
#include "layers.h"

#pragma kbench launch max_pool<<<cdiv(numel(out), 32), 32>>>(numel(out), x, out, 1, H, W, 1, 1)
