// level3/minigpt_block, from plain parts.
#include "attention.h"
#include "layers.h"

#pragma kbench let n = B * T * C
#pragma kbench scratch float normed[n]
#pragma kbench launch normalize<<<cdiv(B * T, 32), 32>>>(B * T, x, gamma1, beta1, normed, C, 1, C)
#pragma kbench scratch float qkv[3 * n]
#pragma kbench scratch float mixed[n]
#pragma kbench launch linear<Then::kNothing><<<cdiv(3 * n, 32), 32>>> \
    (3 * n, normed, Wqkv, bqkv, nullptr, 1, qkv, C, 3 * C)
#pragma kbench launch attend<float><<<cdiv(B * heads * T, 32), 32>>> \
    (B * heads * T, qkv, qkv + C, qkv + 2 * C, mixed, {3 * T * C, D, 3 * C}, \
     {3 * T * C, D, 3 * C}, {T * C, D, C}, heads, 1, T, D, true)
#pragma kbench scratch float h[n]
#pragma kbench scratch float expanded[B * T * F]
#pragma kbench launch linear<Then::kNothing><<<cdiv(n, 32), 32>>>(n, mixed, Wo, bo, x, n, h, C, C)
#pragma kbench launch normalize<<<cdiv(B * T, 32), 32>>>(B * T, h, gamma2, beta2, normed, C, 1, C)
#pragma kbench launch linear<Then::kGeluTanh><<<cdiv(B * T * F, 32), 32>>> \
    (B * T * F, normed, W1, b1, nullptr, 1, expanded, C, F)
#pragma kbench launch linear<Then::kNothing><<<cdiv(n, 32), 32>>> \
    (n, expanded, W2, b2, h, n, out, F, C)
