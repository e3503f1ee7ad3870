// level2/matmul_swish_sum_groupnorm, from plain parts.
#include "layers.h"

#pragma kbench launch linear<Then::kSwish><<<cdiv(B * N, 32), 32>>>(B * N, x, W, b, c, N, out, K, N)
#pragma kbench launch normalize<<<cdiv(B * G, 32), 32>>>(B * G, out, gamma, beta, out, 64, 1, N)
