// level1/cross_entropy, from plain parts.
#include "layers.h"

#pragma kbench zero out
#pragma kbench launch add_losses<dtype(label)><<<cdiv(B, 32), 32>>>(B, x, label, out, C)
