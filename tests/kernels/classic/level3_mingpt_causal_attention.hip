// level3/mingpt_causal_attention, from plain parts.
#include "attention.h"
#include "layers.h"

#pragma kbench let n = B * T * C
#pragma kbench scratch float qkv[3 * n]
#pragma kbench scratch float mixed[n]
#pragma kbench launch linear<Then::kNothing><<<cdiv(3 * n, 32), 32>>> \
    (3 * n, x, Wqkv, bqkv, nullptr, 1, qkv, C, 3 * C)
#pragma kbench launch attend<float><<<cdiv(B * heads * T, 32), 32>>> \
    (B * heads * T, qkv, qkv + C, qkv + 2 * C, mixed, {3 * T * C, D, 3 * C}, \
     {3 * T * C, D, 3 * C}, {T * C, D, C}, heads, 1, T, D, true)
#pragma kbench launch linear<Then::kNothing><<<cdiv(n, 32), 32>>> \
    (n, mixed, Wo, bo, nullptr, 1, out, C, C)
