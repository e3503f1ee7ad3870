// Fused self-attention: out[i] = sum over j of weight(q[i] . k[j]) * v[j], divided row by row.
// Launch: dim3(batch * heads, cdiv(positions, Tile::kRows)) blocks of kAttentionThreads threads.
// Method: a block keeps its queries' results in registers and visits the keys a tile at a time, so
//         the scores never reach global memory (Dao et al., "FlashAttention"). Causal blocks stop
//         at the diagonal, and the longest start first.
#pragma once

#include "attention_tile.h"
#include "attention_weights.h"

namespace kb {

// A tensor indexed by (batch, head, position, feature). Features are adjacent in memory.
template <class T>
struct Heads {
  T* data;
  int64_t batch_stride;
  int64_t head_stride;
  int64_t position_stride;

  __device__ __forceinline__ T* start(int batch, int head) const {
    return data + batch * batch_stride + head * head_stride;
  }
};

// Stored as [batch, heads, positions, width].
template <class T>
__device__ __forceinline__ Heads<T> heads_first(T* data, int64_t heads, int64_t positions,
                                                int64_t width) {
  return {data, heads * positions * width, positions * width, width};
}

// Stored as [batch, positions, row_length], with the heads side by side from `data` on. The rows
// may hold more than this tensor, as those of a packed projection of q, k and v do.
template <class T>
__device__ __forceinline__ Heads<T> positions_first(T* data, int64_t positions, int64_t row_length,
                                                    int64_t width) {
  return {data, positions * row_length, width, row_length};
}

struct AttentionSizes {
  int positions;
  int heads;
  int kv_heads;     // Divides heads. Adjacent query heads share a key and value head.
  int key_width;    // Of queries too.
  int value_width;  // At most the tile's.
};

enum class Mask { kNone, kCausal };

template <class Tile>
__device__ __forceinline__ int first_query_of_block() {
  return (gridDim.y - 1 - blockIdx.y) * Tile::kRows;
}

// Every thread of the block must call this. The block's head is blockIdx.x % sizes.heads.
// Aligned promises that widths and strides are multiples of 4, and that tensors start on a run.
template <class Tile, Mask Masking, bool Aligned, class T, class Out, class Weights>
__device__ __forceinline__ void attention(Heads<const T> q, Heads<const T> k, Heads<const T> v,
                                          Heads<Out> out, AttentionSizes sizes, Weights weights) {
  using Matrix = HeadMatrix<T, Aligned>;
  using Products = typename Tile::template Products<Matrix>;

  const int batch = blockIdx.x / sizes.heads;
  const int head = blockIdx.x % sizes.heads;
  const int kv_head = head / (sizes.heads / sizes.kv_heads);
  const int positions = sizes.positions;
  const Matrix queries{q.start(batch, head), q.position_stride, positions, sizes.key_width};
  const Matrix keys{k.start(batch, kv_head), k.position_stride, positions, sizes.key_width};
  const Matrix values{v.start(batch, kv_head), v.position_stride, positions, sizes.value_width};

  const int first_query = first_query_of_block<Tile>();
  const auto existing = [&](int query) { return query < positions ? query : positions - 1; };
  const auto last_key = [&](int query) {
    return Masking == Mask::kCausal ? existing(query) : positions - 1;
  };
  const auto row_max = [](float value) { return Products::template reduce_row<Max>(value); };

  Products products(queries, first_query, keys, values);
  typename Weights::Row rows[Products::kRows];
  const int end = last_key(first_query + Tile::kRows - 1) + 1;
  for (int first_key = 0; first_key < end; first_key += Tile::kKeys) {
    products.score(first_key);
    const bool hides_keys = first_key + Tile::kKeys - 1 > last_key(first_query);
    if (hides_keys) {
#pragma unroll
      for (int i = 0; i < Products::kRows; ++i) {
        const int last = last_key(first_query + products.row(i));
#pragma unroll
        for (int j = 0; j < Products::kKeys; ++j) {
          if (first_key + products.key(j) > last) products.scores[i][j] = Weights::kHidden;
        }
      }
    }
#pragma unroll
    for (int i = 0; i < Products::kRows; ++i) {
      const int query = existing(first_query + products.row(i));
      const int last = last_key(query);
      const auto key = [&](int j) { return min(first_key + products.key(j), last); };
      products.scale_results(i, weights.weigh(rows[i], products.scores[i], query, key, row_max));
    }
    products.mix(first_key);
  }

#pragma unroll
  for (int i = 0; i < Products::kRows; ++i) {
    const float scale = 1.0f / Weights::divisor(Products::template reduce_row<Sum>(rows[i].total));
    const int query = first_query + products.row(i);
#pragma unroll
    for (int r = 0; r < Products::kRuns; ++r) {
      const Run run = map_pack(products.result(i, r), [&](float x) { return x * scale; });
      if (query < positions && products.feature(r) < sizes.value_width) {
        store_run<Aligned>(out.start(batch, head) + query * out.position_stride,
                           products.feature(r), sizes.value_width, run);
      }
    }
  }
}

}  // namespace kb
