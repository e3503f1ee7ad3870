// GPT-2: x = wte[ids] + wpe[position]; L blocks, each as level3/minigpt_block; then
// logits = norm(x) * wte^T.
// Data:   ids [B, T] in int64; the others in fp32, with one layer's weights after another's;
//         C = heads * D; D <= 64 and F are multiples of 4; any V.
// Launch: one block per token for the embedding; seven launches for each layer; a norm; and one
//         block per 128 x 128 logits.
// Method: the kernels of common/self_attention.h. Biases, GELU and the residuals are applied to the
//         products' sums while they are still in registers.
// Cost:   bound by arithmetic; B * T * C * (L * (8 * C + 2 * T + 4 * F) + 2 * V) operations in
//         full fp32.
#include <hip/hip_runtime.h>

#include "../../common/row_norm.h"
#include "../../common/self_attention.h"

constexpr int kRows = 128;
constexpr int kMaxWidth = 64;

// One thread per run of a token.
__global__ void embed(const int64_t* __restrict__ ids, const float* __restrict__ wte,
                      const float* __restrict__ wpe, float* __restrict__ x, int positions,
                      int cols) {
  const int64_t token = blockIdx.x;
  const int col = threadIdx.x * kb::kRunLength;
  const kb::Run word = kb::load_pack<kb::kRunLength>(wte + ids[token] * cols + col);
  const kb::Run place = kb::load_pack<kb::kRunLength>(wpe + token % positions * cols + col);
  kb::store_pack(x + token * cols + col, kb::add_packs(word, place));
}

__global__ void __launch_bounds__(kb::kRowNormThreads)
    normalize(const float* __restrict__ x, const float* __restrict__ gamma,
              const float* __restrict__ beta, float* __restrict__ out, int rows, int cols) {
  kb::normalize_rows(x, gamma, beta, rows, cols, [&](int64_t row, int col, const kb::Run& run) {
    kb::store_pack(out + row * cols + col, run);
  });
}

// GPT-2's vocabulary is odd, so the rows of logits are not aligned.
__global__ void __launch_bounds__(kb::kMatmulThreads, 2)
    unembed(const float* __restrict__ x, const float* __restrict__ wte, float* __restrict__ logits,
            int rows, int depth, int words) {
  kb::matmul<kb::StandardTile<kRows>>(kb::k_last<true>(x, rows, depth),
                                      kb::k_last<true>(wte, words, depth), {0, depth},
                                      [&](int64_t row, int col, const kb::Run& run) {
                                        kb::store_run<false>(logits + row * words, col, words, run);
                                      });
}

#pragma kbench require D <= kMaxWidth && F % 4 == 0
#pragma kbench let norm_blocks = cdiv(tokens, kb::kRowNormRows)
#pragma kbench let row_tiles = cdiv(tokens, kRows)
#pragma kbench scratch float x[tokens * C]
#pragma kbench scratch float normed[tokens * C]
#pragma kbench scratch float h[tokens * C]
#pragma kbench scratch float expanded[tokens * F]

#pragma kbench launch embed<<<tokens, C / kb::kRunLength>>>(ids, wte, wpe, x, T, C)

#pragma kbench for i < L
#pragma kbench launch normalize<<<norm_blocks, kb::kRowNormThreads>>> \
    (x, gamma1 + i * C, beta1 + i * C, normed, tokens, C)
#pragma kbench launch kb::project<kRows> \
    <<<dim3(cdiv(3 * C, kb::kMatmulCols), row_tiles), kb::kMatmulThreads>>> \
    (normed, Wqkv + i * 3 * C * C, bqkv + i * 3 * C, nullptr, qkv, tokens, C, 3 * C, false)
#pragma kbench launch kb::attend<kRows, kMaxWidth, kb::Mask::kCausal> \
    <<<dim3(B * heads, cdiv(T, kRows)), kb::kAttentionThreads>>>(qkv, attended, T, heads, D)
#pragma kbench launch kb::project<kRows> \
    <<<dim3(cdiv(C, kb::kMatmulCols), row_tiles), kb::kMatmulThreads>>> \
    (attended, Wo + i * C * C, bo + i * C, x, h, tokens, C, C, false)

#pragma kbench launch normalize<<<norm_blocks, kb::kRowNormThreads>>> \
    (h, gamma2 + i * C, beta2 + i * C, normed, tokens, C)
#pragma kbench launch kb::project<kRows> \
    <<<dim3(cdiv(F, kb::kMatmulCols), row_tiles), kb::kMatmulThreads>>> \
    (normed, W1 + i * F * C, b1 + i * F, nullptr, expanded, tokens, C, F, true)
#pragma kbench launch kb::project<kRows> \
    <<<dim3(cdiv(C, kb::kMatmulCols), row_tiles), kb::kMatmulThreads>>> \
    (expanded, W2 + i * C * F, b2 + i * C, h, x, tokens, F, C, false)
#pragma kbench end

#pragma kbench launch normalize<<<norm_blocks, kb::kRowNormThreads>>> \
    (x, gamma, beta, normed, tokens, C)
#pragma kbench launch unembed<<<dim3(cdiv(V, kb::kMatmulCols), row_tiles), kb::kMatmulThreads>>> \
    (normed, wte, logits, tokens, C, V)
