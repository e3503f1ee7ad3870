// level1/softmax, from plain parts.
#include "layers.h"

#pragma kbench copy out x
#pragma kbench launch softmax<<<cdiv(B, 32), 32>>>(B, out, D, 1)
