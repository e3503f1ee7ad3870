// level3/vision_attention, from plain parts.
#include "attention.h"
#include "layers.h"

__global__ void transpose(long count, const float* x, float* out, long rows, long cols) {
  const long i = thread_index();
  if (i < count) out[i - i % (rows * cols) + i % cols * rows + i / cols % rows] = x[i];
}

#pragma kbench let n = B * T * C
#pragma kbench scratch float tokens[n]
#pragma kbench launch transpose<<<cdiv(n, 32), 32>>>(n, x, tokens, C, T)
#pragma kbench scratch float qkv[3 * n]
#pragma kbench scratch float mixed[n]
#pragma kbench launch linear<Then::kNothing><<<cdiv(3 * n, 32), 32>>> \
    (3 * n, tokens, Wqkv, bqkv, nullptr, 1, qkv, C, 3 * C)
#pragma kbench launch attend<float><<<cdiv(B * heads * T, 32), 32>>> \
    (B * heads * T, qkv, qkv + C, qkv + 2 * C, mixed, {3 * T * C, D, 3 * C}, \
     {3 * T * C, D, 3 * C}, {T * C, D, C}, heads, 1, T, D, false)
#pragma kbench launch linear<Then::kNothing><<<cdiv(n, 32), 32>>> \
    (n, mixed, Wo, bo, tokens, n, tokens, C, C)
#pragma kbench launch normalize<<<cdiv(B * T, 32), 32>>> \
    (B * T, tokens, gamma, beta, tokens, C, 1, C)
#pragma kbench launch transpose<<<cdiv(n, 32), 32>>>(n, tokens, out, T, C)
