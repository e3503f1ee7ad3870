// Rotary embedding, in place: features c and c + D / 2 of each head of q and k are a point, which
// turns by angle c of the token's position.
// Data:   q [T, H, D] and k [T, Hkv, D] in bf16, with one stride between tokens; int64 positions;
//         table [S, D] in fp32, cosines and then sines. 16 divides D.
// Launch: a thread for each 8 angles of 4 heads of a token. The heads of k follow those of q.
// Method: a thread loads all its heads before it stores any, and they share its part of the table.
// Cost:   bound by memory bandwidth; reads and writes q and k once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/pack.h"

constexpr int kThreads = 128;
constexpr int kWidth = 8;
constexpr int kHeads = 4;

template <class Element>
__global__ void __launch_bounds__(kThreads)
    rotate(Element* q, Element* k, const int64_t* __restrict__ positions,
           const float* __restrict__ table, int tokens, int q_heads, int heads, int half_width,
           int64_t stride) {
  const unsigned packs = half_width / kWidth;
  const unsigned groups = (heads + kHeads - 1) / kHeads;
  const unsigned item = blockIdx.x * kThreads + threadIdx.x;
  const int col = item % packs * kWidth;
  const int first_head = item / packs % groups * kHeads;
  const int token = item / packs / groups;
  if (token >= tokens) return;

  const auto start = [&](int head) {
    const int offset = (head < q_heads ? head : head - q_heads) * 2 * half_width + col;
    return (head < q_heads ? q : k) + token * stride + offset;
  };
  const float* angles = table + positions[token] * 2 * half_width + col;
  kb::Pack<Element, kWidth> xs[kHeads], ys[kHeads];
#pragma unroll
  for (int i = 0; i < kHeads; ++i) {
    const Element* source = start(min(first_head + i, heads - 1));
    xs[i] = kb::load_pack<kWidth>(source);
    ys[i] = kb::load_pack<kWidth>(source + half_width);
  }
  const auto cos = kb::load_pack<kWidth>(angles);
  const auto sin = kb::load_pack<kWidth>(angles + half_width);

#pragma unroll
  for (int i = 0; i < kHeads; ++i) {
#pragma unroll
    for (int j = 0; j < kWidth; ++j) {
      const float x = kb::to_float(xs[i][j]);
      const float y = kb::to_float(ys[i][j]);
      xs[i][j] = kb::from_float<Element>(x * cos[j] - y * sin[j]);
      ys[i][j] = kb::from_float<Element>(y * cos[j] + x * sin[j]);
    }
    if (first_head + i < heads) {
      kb::store_pack(start(first_head + i), xs[i]);
      kb::store_pack(start(first_head + i) + half_width, ys[i]);
    }
  }
}

#pragma kbench require D % (2 * kWidth) == 0
#pragma kbench let items = T * cdiv(H + Hkv, kHeads) * D / (2 * kWidth)
#pragma kbench launch rotate<dtype(q)><<<cdiv(items, kThreads), kThreads>>> \
    (q, k, positions, table, T, H, H + Hkv, D / 2, stride(q, 0)) if T > 0
