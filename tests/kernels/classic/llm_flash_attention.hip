// llm/flash_attention, from plain parts.
#include "attention.h"

#pragma kbench launch attend<Bf16><<<cdiv(B * H * T, 32), 32>>> \
    (B * H * T, q, k, v, out, {H * T * D, T * D, D}, {H * T * D, T * D, D}, {H * T * D, T * D, D}, \
     H, 1, T, D, true)
