// Variable-length prefill: grouped-query causal attention among the tokens from starts[b] up to
// starts[b + 1], for each b.
// Data:   q, out [T, H, D] and k, v [T, Hkv, D] in bf16; q, k and v have one stride between tokens;
//         int32 starts [B + 1]. 8 divides D <= 128. A sequence may be empty.
// Launch: one block per 128 queries of a head, as if every sequence were the longest.
// Method: the fused loop of common/attention.h on the matrix unit. Blocks past the end of their
//         sequence leave at once.
// Cost:   bound by arithmetic; 2 * H * D operations for each square of a length.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/attention_matrix_tile.h"

constexpr int kRows = 128;
constexpr int kMaxWidth = 128;
using Tile = kb::MatrixAttentionTile<kRows, kMaxWidth>;
constexpr int kBytes = Tile::kSharedBytes;

template <class Element>
__global__ void __launch_bounds__(kb::kAttentionThreads)
    prefill(const Element* q, const Element* k, const Element* v, const int* starts, Element* out,
            int heads, int kv_heads, int width, int64_t stride) {
  const int batch = blockIdx.x / heads;
  const int64_t start = starts[batch];
  const int length = starts[batch + 1] - start;
  if (kb::first_query_of_block<Tile>() >= length) return;

  // No positions lie between batch entries, since the pointers are already the sequence's.
  const auto sequence = [&](auto* data, int64_t row_length) {
    return kb::positions_first(data + start * row_length, 0, row_length, width);
  };
  kb::attention<Tile, kb::Mask::kCausal, true>(
      sequence(q, stride), sequence(k, stride), sequence(v, stride), sequence(out, heads * width),
      {length, heads, kv_heads, width, width}, kb::SoftmaxWeights{rsqrtf(width)});
}

#pragma kbench require D % 8 == 0 && D <= kMaxWidth
#pragma kbench launch prefill<dtype(q)> \
    <<<dim3(B * H, cdiv(longest, kRows)), kb::kAttentionThreads, kBytes>>> \
    (q, k, v, starts, out, H, Hkv, D, stride(q, 0))
