// Multi-head latent attention: q = x * Wqd * Wqu^T; (c, r) = x * Wkvd; k = (c * Wku^T, r);
//         v = c * Wvu^T; out = causal_attention(q, k, v) * Wo. All heads share the key r. It and
//         the last Dr features of each query are rotated by position first.
// Data:   x, out [B, T, C] and the weights of config.yaml; bf16; every width a multiple of 4, with
//         Dv at most 128 and Dp + Dr at most 192.
// Launch: five projections, the rotation with one block per token, attention, and one projection.
// Method: common/matrix_product.h and common/attention.h, on the matrix unit. What passes between
//         launches is bf16, with a token's heads side by side, so nothing is transposed. Hopper
//         takes the same steps with common/hopper_product.h and common/hopper_attention.h.
// Cost:   bound by arithmetic, four fifths of it in the projections at T = 2048.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/attention_matrix_tile.h"
#include "../../common/hopper_attention.h"
#include "../../common/hopper_product.h"
#include "../../common/matrix_product.h"

using Element = __hip_bfloat16;

constexpr int kMaxKeyWidth = 192;
constexpr int kMaxValueWidth = 128;
constexpr int kRotateThreads = 512;

template <int Rows>
using Tile = kb::MatrixAttentionTile<Rows, kMaxKeyWidth, kMaxValueWidth>;
constexpr int kTallBytes = Tile<128>::kSharedBytes;
constexpr int kShortBytes = Tile<64>::kSharedBytes;

// out = a * weight, where weight is [depth, cols], or [cols, depth] if Transposed. The rows of a
// are `stride` apart. In out, each `group` columns are followed by `gap` that are left alone.
template <int Scale, bool Aligned, bool Transposed>
__global__ void __launch_bounds__(kb::kProductBlock<Scale>)
    project(const Element* __restrict__ a, const Element* __restrict__ weight,
            Element* __restrict__ out, int rows, int depth, int cols, int stride, int group,
            int gap) {
  const auto spread = [&](int col) { return col + col / group * gap; };
  const auto store = [&](int64_t row, int col, kb::Run run) {
    kb::store_pack(out + row * spread(cols) + spread(col), kb::convert_pack<Element>(run));
  };
  const kb::MatrixLoader<Element, Transposed, Aligned> weights{weight, cols,
                                                               Transposed ? depth : cols};
  kb::matrix_product<Scale>(kb::k_last<Aligned>(a, rows, stride), weights, depth, store);
}

// Rotates a token's queries in place, and completes each head's key with the rotated shared one.
// A thread keeps to one run of features, so that it finds their angles once.
__global__ void __launch_bounds__(kRotateThreads)
    rotate_pairs(const Element* __restrict__ compressed, Element* __restrict__ q,
                 Element* __restrict__ k, int positions, int heads, int latent, int plain,
                 int rotary) {
  const int runs = rotary / kb::kRunLength;
  const int heads_at_once = kRotateThreads / runs;
  if (threadIdx.x >= heads_at_once * runs) return;
  const int64_t token = blockIdx.x;
  const int position = blockIdx.x % positions;
  const int feature = threadIdx.x % runs * kb::kRunLength;
  float sines[2], cosines[2];
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    const float frequency = powf(10000.0f, -static_cast<float>(feature + 2 * i) / rotary);
    sincosf(position * frequency, &sines[i], &cosines[i]);
  }
  const auto rotated = [&](const Element* pairs) {
    kb::Run run = kb::convert_pack<float>(kb::load_pack<kb::kRunLength>(pairs));
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const float u = run[2 * i], v = run[2 * i + 1];
      run[2 * i] = u * cosines[i] - v * sines[i];
      run[2 * i + 1] = u * sines[i] + v * cosines[i];
    }
    return kb::convert_pack<Element>(run);
  };
  const auto shared_key = rotated(compressed + token * (latent + rotary) + latent + feature);
  for (int head = threadIdx.x / runs; head < heads; head += heads_at_once) {
    const int64_t offset = (token * heads + head) * (plain + rotary) + plain + feature;
    kb::store_pack(q + offset, rotated(q + offset));
    kb::store_pack(k + offset, shared_key);
  }
}

template <int Rows, bool Aligned>
__global__ void __launch_bounds__(kb::kAttentionThreads)
    attend(const Element* q, const Element* k, const Element* v, Element* out, int positions,
           int heads, int key_width, int value_width) {
  const auto view = [&](auto* data, int width) {
    return kb::positions_first(data, positions, heads * width, width);
  };
  kb::attention<Tile<Rows>, kb::Mask::kCausal, Aligned>(
      view(q, key_width), view(k, key_width), view(v, value_width), view(out, value_width),
      {positions, heads, heads, key_width, value_width}, kb::SoftmaxWeights{rsqrtf(key_width)});
}

#if KB_HOPPER
// As project. With a gap, a group is a whole number of panels.
template <int Panels, int Blocks, bool Transposed>
__global__ void __launch_bounds__(kb::hopper::kThreads, 1) __cluster_dims__(Blocks)
    hopper_project(const Element* a, const Element* weight, Element* out, int rows, int depth,
                   int cols, int stride, int group, int gap, kb::hopper::BlockMaps* maps) {
  using namespace kb::hopper;
  const auto spread = [&](int col) { return col + col / group * gap; };
  const auto write = [&](const auto& sums, Index corner, auto& writer) {
#pragma unroll
    for (int p = 0; p < Panels; ++p) {
      writer.template write<1>(sums + p * kPanelTiles,
                               {spread(corner.col + p * kPanelCols), corner.row});
    }
  };
  product<Panels, Blocks, Transposed>(
      matrices(a, 1, rows, depth, stride - depth),
      {Transposed ? matrices(weight, 1, cols, depth) : matrices(weight, 1, depth, cols)},
      matrices(out, 1, rows, spread(cols)), maps, write);
}

__global__ void __launch_bounds__(kb::hopper::kThreads, 1)
    hopper_attend(const Element* q, const Element* k, const Element* v, Element* out, int batches,
                  int positions, int heads, int key_width, int value_width,
                  kb::hopper::BlockMaps* maps) {
  const auto view = [&](auto* data, int width) {
    return kb::positions_first(data, positions, heads * width, width);
  };
  kb::hopper::causal_attention<kMaxKeyWidth>(
      view(q, key_width), view(k, key_width), view(v, value_width), view(out, value_width), batches,
      {positions, heads, heads, key_width, value_width}, {rsqrtf(key_width)}, maps);
}
#endif

#pragma kbench require C % 4 == 0 && Lq % 4 == 0 && Lkv % 4 == 0
#pragma kbench require Dp % 4 == 0 && Dr % 4 == 0 && Dv % 4 == 0
#pragma kbench require Dqk <= kMaxKeyWidth && Dv <= kMaxValueWidth
#pragma kbench let aligned = (C | Lq | Lkv | Dp | Dr | Dv) % 8 == 0
#pragma kbench let tokens = B * T
#pragma kbench let Lc = Lkv + Dr
#pragma kbench scratch __hip_bfloat16 query_latent[tokens * Lq]
#pragma kbench scratch __hip_bfloat16 compressed[tokens * Lc]
#pragma kbench scratch __hip_bfloat16 q[tokens * H * Dqk]
#pragma kbench scratch __hip_bfloat16 k[tokens * H * Dqk]
#pragma kbench scratch __hip_bfloat16 v[tokens * H * Dv]
#pragma kbench scratch __hip_bfloat16 joined[tokens * H * Dv]

#pragma kbench let hopper = on_hopper && aligned && Dp % 64 == 0
#pragma kbench let tile_rows = cdiv(tokens, 128)
#pragma kbench let cluster = tile_rows % 2 == 0 ? 2 : 1
#pragma kbench let latent_panels = min(4, cdiv(tile_rows * cdiv(Lq, 64), compute_units))
#pragma kbench let compressed_panels = min(4, cdiv(tile_rows * cdiv(Lc, 64), compute_units))
#pragma kbench let query_panels = min(4, cdiv(tile_rows * cdiv(H * Dqk, 64), compute_units))
#pragma kbench let head_panels = min(4, cdiv(tile_rows * cdiv(H * Dv, 64), compute_units))
#pragma kbench let out_panels = min(4, cdiv(tile_rows * cdiv(C, 64), compute_units))
#pragma kbench launch hopper_project<latent_panels, cluster, false> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (x, Wqd, query_latent, tokens, C, Lq, C, Lq, 0, tensor_maps) if hopper
#pragma kbench launch hopper_project<compressed_panels, cluster, false> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (x, Wkvd, compressed, tokens, C, Lc, C, Lc, 0, tensor_maps) if hopper
#pragma kbench launch hopper_project<query_panels, cluster, true> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (query_latent, Wqu, q, tokens, Lq, H * Dqk, Lq, Dqk, 0, tensor_maps) if hopper
#pragma kbench launch hopper_project<head_panels, cluster, true> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (compressed, Wku, k, tokens, Lkv, H * Dp, Lc, Dp, Dr, tensor_maps) if hopper
#pragma kbench launch hopper_project<head_panels, cluster, true> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (compressed, Wvu, v, tokens, Lkv, H * Dv, Lc, Dv, 0, tensor_maps) if hopper
#pragma kbench launch rotate_pairs<<<tokens, kRotateThreads>>> \
    (compressed, q, k, T, H, Lkv, Dp, Dr) if hopper
#pragma kbench launch hopper_attend \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (q, k, v, joined, B, T, H, Dqk, Dv, tensor_maps) if hopper
#pragma kbench launch hopper_project<out_panels, cluster, false> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (joined, Wo, out, tokens, H * Dv, C, H * Dv, C, 0, tensor_maps) if hopper

#pragma kbench let narrow = tile_rows * cdiv(Lq, 128) >= compute_units ? 2 : 1
#pragma kbench let up = tile_rows * cdiv(H * Dv, 128) >= compute_units ? 2 : 1
#pragma kbench let wide = tile_rows * cdiv(C, 128) >= compute_units ? 2 : 1
#pragma kbench let rows = B * H * cdiv(T, 128) > 2 * compute_units ? 128 : 64
#pragma kbench let bytes = rows == 128 ? kTallBytes : kShortBytes
#pragma kbench launch project<narrow, aligned, false> \
    <<<dim3(cdiv(Lq, 64 * narrow * narrow), cdiv(tokens, 64 * narrow)), \
       narrow * kb::kProductThreads, (narrow + narrow * narrow) * kb::kProductBytes>>> \
    (x, Wqd, query_latent, tokens, C, Lq, C, Lq, 0) if !hopper
#pragma kbench launch project<1, aligned, false> \
    <<<dim3(cdiv(Lc, 64), cdiv(tokens, 64)), kb::kProductThreads, 2 * kb::kProductBytes>>> \
    (x, Wkvd, compressed, tokens, C, Lc, C, Lc, 0) if !hopper
#pragma kbench launch project<up, aligned, true> \
    <<<dim3(cdiv(H * Dqk, 64 * up * up), cdiv(tokens, 64 * up)), \
       up * kb::kProductThreads, (up + up * up) * kb::kProductBytes>>> \
    (query_latent, Wqu, q, tokens, Lq, H * Dqk, Lq, Dqk, 0) if !hopper
#pragma kbench launch project<up, aligned, true> \
    <<<dim3(cdiv(H * Dp, 64 * up * up), cdiv(tokens, 64 * up)), \
       up * kb::kProductThreads, (up + up * up) * kb::kProductBytes>>> \
    (compressed, Wku, k, tokens, Lkv, H * Dp, Lc, Dp, Dr) if !hopper
#pragma kbench launch project<up, aligned, true> \
    <<<dim3(cdiv(H * Dv, 64 * up * up), cdiv(tokens, 64 * up)), \
       up * kb::kProductThreads, (up + up * up) * kb::kProductBytes>>> \
    (compressed, Wvu, v, tokens, Lkv, H * Dv, Lc, Dv, 0) if !hopper
#pragma kbench launch rotate_pairs<<<tokens, kRotateThreads>>> \
    (compressed, q, k, T, H, Lkv, Dp, Dr) if !hopper
#pragma kbench launch attend<rows, aligned> \
    <<<dim3(B * H, cdiv(T, rows)), kb::kAttentionThreads, bytes>>> \
    (q, k, v, joined, T, H, Dqk, Dv) if !hopper
#pragma kbench launch project<wide, aligned, false> \
    <<<dim3(cdiv(C, 64 * wide * wide), cdiv(tokens, 64 * wide)), \
       wide * kb::kProductThreads, (wide + wide * wide) * kb::kProductBytes>>> \
    (joined, Wo, out, tokens, H * Dv, C, H * Dv, C, 0) if !hopper
