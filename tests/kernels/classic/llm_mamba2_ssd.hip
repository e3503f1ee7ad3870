// llm/mamba2_ssd, from plain parts.
#include "attention.h"

#pragma kbench launch attend_with_decay<<<cdiv(B * H * T, 32), 32>>> \
    (B * H * T, q, k, v, A, out, H, T, D)
