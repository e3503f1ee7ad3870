// level2/matmul_dropout_softmax, from plain parts.
#include "layers.h"

#pragma kbench launch linear<Then::kNothing><<<cdiv(B * N, 32), 32>>> \
    (B * N, x, W, b, nullptr, 1, out, K, N)
#pragma kbench launch softmax<<<cdiv(B, 32), 32>>>(B, out, N, 1)
