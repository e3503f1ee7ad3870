// Causal attention: out[i] = sum over j <= i of softmax_j(q[i] . k[j] / sqrt(D)) * v[j].
// Data:   q, k, v, out [B, H, T, D]; bf16; any D up to 128.
// Launch: one block per 64 or 128 queries of a head.
// Method: the fused loop of common/attention.h on the matrix unit. The running softmax is in fp32,
//         and its weights are rounded to bf16. Hopper has a loop and a launch of its own, in
//         common/hopper_attention.h.
// Cost:   bound by arithmetic; 2 * B * H * T * T * D operations.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/attention_matrix_tile.h"
#include "../../common/hopper_attention.h"

constexpr int kMaxWidth = 128;

template <int Rows>
using Tile = kb::MatrixAttentionTile<Rows, kMaxWidth>;
constexpr int kTallBytes = Tile<128>::kSharedBytes;
constexpr int kShortBytes = Tile<64>::kSharedBytes;

template <class Element, int Rows, bool Aligned>
__global__ void __launch_bounds__(kb::kAttentionThreads)
    flash_attention(const Element* q, const Element* k, const Element* v, Element* out, int heads,
                    int positions, int width) {
  const auto view = [&](auto* data) { return kb::heads_first(data, heads, positions, width); };
  kb::attention<Tile<Rows>, kb::Mask::kCausal, Aligned>(view(q), view(k), view(v), view(out),
                                                        {positions, heads, heads, width, width},
                                                        kb::SoftmaxWeights{rsqrtf(width)});
}

#if KB_HOPPER
template <class Element>
__global__ void __launch_bounds__(kb::hopper::kThreads, 1)
    hopper_attention(const Element* q, const Element* k, const Element* v, Element* out,
                     int batches, int heads, int positions, int width,
                     kb::hopper::BlockMaps* maps) {
  const auto view = [&](auto* data) { return kb::heads_first(data, heads, positions, width); };
  kb::hopper::causal_attention<kMaxWidth>(view(q), view(k), view(v), view(out), batches,
                                          {positions, heads, heads, width, width}, {rsqrtf(width)},
                                          maps);
}
#endif

#pragma kbench require D <= kMaxWidth
#pragma kbench let hopper = on_hopper && D % 8 == 0
#pragma kbench launch hopper_attention<dtype(q)> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (q, k, v, out, B, H, T, D, tensor_maps) if hopper

#pragma kbench let rows = B * H * cdiv(T, 128) > 2 * compute_units ? 128 : 64
#pragma kbench let bytes = rows == 128 ? kTallBytes : kShortBytes
#pragma kbench launch flash_attention<dtype(q), rows, D % 8 == 0> \
    <<<dim3(B * H, cdiv(T, rows)), kb::kAttentionThreads, bytes>>>(q, k, v, out, H, T, D) \
    if !hopper
