// Paged cache append: k_cache[slots[t]] = k[t] and v_cache[slots[t]] = v[t], unless slots[t] < 0.
// Data:   k, v [T, Hkv, D], with one stride between tokens; caches [pages, P, Hkv, D], whose slots
//         are counted through the pages; int64 slots, all distinct. 8 divides D.
// Launch: a thread for each 16 bytes of a token's keys. It copies the same of the values.
// Cost:   bound by memory bandwidth; reads and writes each key and value once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/pack.h"

constexpr int kThreads = 256;
constexpr int kWidth = 8;

template <class Element>
__global__ void __launch_bounds__(kThreads)
    append(const Element* __restrict__ k, const Element* __restrict__ v,
           const int64_t* __restrict__ slots, Element* __restrict__ k_cache,
           Element* __restrict__ v_cache, int tokens, int cols, int64_t stride) {
  const unsigned packs = cols / kWidth;
  const unsigned item = blockIdx.x * kThreads + threadIdx.x;
  const int token = item / packs;
  const int col = item % packs * kWidth;
  if (token >= tokens) return;
  const int64_t slot = slots[token];
  if (slot < 0) return;

  const auto keys = kb::load_pack<kWidth>(k + token * stride + col);
  const auto values = kb::load_pack<kWidth>(v + token * stride + col);
  kb::store_pack(k_cache + slot * cols + col, keys);
  kb::store_pack(v_cache + slot * cols + col, values);
}

#pragma kbench require D % kWidth == 0
#pragma kbench launch append<dtype(k)><<<cdiv(numel(k) / kWidth, kThreads), kThreads>>> \
    (k, v, slots, k_cache, v_cache, T, Hkv * D, stride(k, 0)) if T > 0
