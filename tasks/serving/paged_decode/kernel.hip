// Paged decode attention: out[b, h] = softmax(q[b, h] * transpose(k) / sqrt(D)) * v, where k and v
// are head h / G of the first lengths[b] slots of the pages in page_table[b].
// Data:   q, out [B, H, D] and caches [pages, P, Hkv, D] in bf16; int32 page_table [B, span] and
//         lengths >= 1. 8 divides D <= 128, and G <= 16.
// Launch: a block of one wave for each chunk of a sequence's keys, for each key head; then a block
//         for each head of out, which merges its chunks (Dao et al., "Flash-Decoding").
// Method: the G queries of a key head are the rows of one tile of the matrix unit. So each key is
//         read once, and costs few instructions. Many such waves keep a compute unit's loads going.
// Cost:   bound by memory bandwidth; reads each sequence's keys and values once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/attention_matrix_tile.h"

constexpr int kMaxGroup = kb::kUnitSide;
constexpr int kMaxWidth = 128;
constexpr int kKeys = 32;
constexpr int kBytes = (kMaxGroup + 2 * kKeys) * (kMaxWidth + kb::kCopyWidth) * 2;

struct Tile {
  static constexpr int kThreads = kb::kWaveSize;
  static constexpr int kRows = kMaxGroup;
  static constexpr int kKeys = ::kKeys;
  static constexpr int kKeyWidth = kMaxWidth;
  static constexpr int kValueWidth = kMaxWidth;
  static constexpr int kSharedBytes = kBytes;
};

// One head of a sequence's keys or values, up to the end of a chunk.
template <class T, int PageSlots>
struct PagedMatrix {
  using Element = T;
  static constexpr bool kAligned = true;

  const T* data;
  const int* pages;
  int stride;
  int positions;
  int width;

  // Positions past the end are asked for too, but not read.
  __device__ __forceinline__ const T* start(int position) const {
    const unsigned last = min(position, positions - 1);
    const int slot = pages[last / PageSlots] * PageSlots + last % PageSlots;
    return data + int64_t{slot} * stride;
  }
};

// A chunk gives each query head its weighted values, not yet divided, and this.
struct Weight {
  float peak;  // As a power of two.
  float total;
};

template <class Element, int PageSlots>
__global__ void __launch_bounds__(Tile::kThreads)
    attend_chunk(const Element* __restrict__ q, const Element* __restrict__ k_cache,
                 const Element* __restrict__ v_cache, const int* __restrict__ page_table,
                 const int* __restrict__ lengths, float* __restrict__ sums,
                 Weight* __restrict__ weights, int kv_heads, int group, int width, int span,
                 int chunk) {
  using Matrix = PagedMatrix<Element, PageSlots>;
  using Products = kb::MatrixAttentionProducts<Tile, Matrix>;
  const int batch = blockIdx.x / kv_heads;
  const int begin = blockIdx.y * chunk;
  const int count = min(chunk, lengths[batch] - begin);
  if (count <= 0) return;

  const int first_head = blockIdx.x * group;
  const auto paged = [&](const Element* cache) {
    return Matrix{cache + blockIdx.x % kv_heads * width,
                  page_table + batch * span + begin / PageSlots, kv_heads * width, count, width};
  };
  const kb::HeadMatrix<Element, true> queries{q + first_head * width, width, group, width};
  Products products(queries, 0, paged(k_cache), paged(v_cache));

  const kb::SoftmaxWeights softmax{rsqrtf(width)};
  const auto row_max = [](float value) { return Products::template reduce_row<kb::Max>(value); };
  kb::SoftmaxWeights::Row rows[Products::kRows];
  for (int first_key = 0; first_key < count; first_key += kKeys) {
    products.score(first_key);
#pragma unroll
    for (int i = 0; i < Products::kRows; ++i) {
#pragma unroll
      for (int j = 0; j < Products::kKeys; ++j) {
        if (first_key + products.key(j) >= count) products.scores[i][j] = softmax.kHidden;
      }
      products.scale_results(i, softmax.weigh(rows[i], products.scores[i], 0, nullptr, row_max));
    }
    products.mix(first_key);
  }

#pragma unroll
  for (int i = 0; i < Products::kRows; ++i) {
    const bool exists = products.row(i) < group;
    const int64_t part = (first_head + products.row(i)) * gridDim.y + blockIdx.y;
    const float total = Products::template reduce_row<kb::Sum>(rows[i].total);
    if (exists && products.feature(0) == 0) weights[part] = {rows[i].peak, total};
#pragma unroll
    for (int r = 0; r < Products::kRuns; ++r) {
      const kb::Run run = products.result(i, r);
      if (exists) kb::store_pack(sums + part * kMaxWidth + products.feature(r), run);
    }
  }
}

template <class Element>
__global__ void merge_chunks(const float* __restrict__ sums, const Weight* __restrict__ weights,
                             const int* __restrict__ lengths, Element* __restrict__ out, int heads,
                             int chunk, int most_chunks) {
  const int chunks = (lengths[blockIdx.x / heads] + chunk - 1) / chunk;
  const int64_t first = blockIdx.x * most_chunks;
  Weight whole{-INFINITY, 0.0f};
  float sum = 0.0f;
#pragma unroll 8
  for (int i = 0; i < chunks; ++i) {
    const Weight part = weights[first + i];
    const float peak = fmaxf(whole.peak, part.peak);
    const float kept = kb::quick_exp2(whole.peak - peak);
    const float added = kb::quick_exp2(part.peak - peak);
    whole = {peak, whole.total * kept + part.total * added};
    sum = sum * kept + sums[(first + i) * kMaxWidth + threadIdx.x] * added;
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = kb::from_float<Element>(sum / whole.total);
}

#pragma kbench require D % 8 == 0 && D <= kMaxWidth && G <= kMaxGroup && 64 % P == 0
// Chunks are as long as leaves 16 for each compute unit, since each costs a row of scratch.
#pragma kbench let chunk = 64 * min(8, cdiv(tokens * Hkv, 64 * 16 * compute_units))
#pragma kbench let chunks = cdiv(longest, chunk)
#pragma kbench scratch float sums[B * H * chunks * kMaxWidth]
#pragma kbench scratch Weight weights[B * H * chunks]
#pragma kbench launch attend_chunk<dtype(q), P><<<dim3(B * Hkv, chunks), warp_size, kBytes>>> \
    (q, k_cache, v_cache, page_table, lengths, sums, weights, Hkv, G, D, span, chunk)
#pragma kbench launch merge_chunks<dtype(q)><<<B * H, D>>> \
    (sums, weights, lengths, out, H, chunk, chunks)
