// attention.h's causal softmax attention on Hopper, for widths and strides that are multiples of 8.
// Launch: as hopper.h says.
// Method: three threads keep the copy engine bringing queries, keys and values. Each multiplying
//         group finds the weights of one tile of keys while the matrix unit mixes the values of the
//         last, and the groups take turns at the unit (Shah et al., "FlashAttention-3").
#pragma once

#include "attention.h"
#include "hopper.h"
#include "matrix_unit.h"

#if KB_HOPPER
#include "hopper_stage.h"

namespace kb::hopper {

constexpr int kValuePanels = 2;
constexpr int kValueTiles = kValuePanels * kPanelTiles;
constexpr int kKeyTiles = kTileRows / kUnitSide;

// Calls visit(first) with the first query of each of this block's tiles. Where a block has several,
// they come in pairs of a late and an early one, which see as many keys as any other pair. Blocks
// that run together then share a few heads, whose keys stay in the cache.
template <class Visit>
__device__ __forceinline__ void for_each_query_tile(int batches, AttentionSizes sizes,
                                                    Visit visit) {
  const int tiles = (sizes.positions - 1) / kTileRows + 1;
  const int heads = batches * sizes.heads;
  const int turns = heads * tiles > gridDim.x ? 2 : 1;
  const int jobs = (tiles - 1) / turns + 1;
#pragma unroll 1
  for (int n = blockIdx.x; n < heads * jobs; n += gridDim.x) {
    const int early = n % jobs;
    const int late = tiles - 1 - early;
#pragma unroll 1
    for (int turn = 0; turn < (early == late ? 1 : turns); ++turn) {
      const int tile = turn == 0 ? late : early;
      visit(Index{0, tile * kTileRows, n / jobs % sizes.heads, n / jobs / sizes.heads});
    }
  }
}

// A wave's 16 queries: their scores against one tile of keys, and their results so far.
template <class T>
class WaveQueries {
 public:
  template <int Panels>
  __device__ __forceinline__ void start_scores(const Panel<T, kTileRows> (&queries)[Panels],
                                               int group_row,
                                               const Panel<T, kTileRows> (&keys)[Panels]) {
    begin_products();
#pragma unroll
    for (int d = 0; d < Panels * kPanelCols; d += kUnitSide) {
      start_product(scores_,
                    shared_operand<true>(queries[d / kPanelCols], group_row, d % kPanelCols),
                    shared_operand<true>(keys[d / kPanelCols], 0, d % kPanelCols), d > 0);
    }
    end_products();
  }

  __device__ __forceinline__ void hide_later_keys(int wave_row) {
    pin(scores_);
    for_each_sum<kKeyTiles>([&](int t, int i, int j) {
      const bool is_later = t * kUnitSide + lane_col(j) > wave_row + lane_row(i);
      if (is_later) scores_[t].at[i][j] = SoftmaxWeights::kHidden;
    });
  }

  __device__ __forceinline__ void weigh(SoftmaxWeights softmax) {
    pin(scores_);
#pragma unroll
    for (int i = 0; i < kLaneRows; ++i) {
      float row[kLaneKeys];
#pragma unroll
      for (int j = 0; j < kLaneKeys; ++j) row[j] = score(i, j);
      factors_[i] =
          softmax.weigh(rows_[i], row, 0, 0, [](float x) { return reduce_tile_row<Max>(x); });
#pragma unroll
      for (int j = 0; j < kLaneKeys; ++j) score(i, j) = row[j];
    }
    pin(scores_);
  }

  // Only once the last weights have been mixed.
  __device__ __forceinline__ void round_weights() {
    pin(scores_);
#pragma unroll
    for (int t = 0; t < kKeyTiles; ++t) weights_[t] = to_left<T>(scores_[t]);
  }

  __device__ __forceinline__ void start_mixing(const Panel<T, kTileRows> (&values)[kValuePanels]) {
    pin(results_);
    begin_products();
#pragma unroll
    for (int t = 0; t < kKeyTiles; ++t) {
      start_product(results_, weights_[t], shared_operand<false>(values[0], 0, t * kUnitSide),
                    true);
    }
    end_products();
  }

  __device__ __forceinline__ void scale_results() {
    pin(results_);
    for_each_sum<kValueTiles>([&](int t, int i, int j) { results_[t].at[i][j] *= factors_[i]; });
  }

  template <class OutWriter>
  __device__ __forceinline__ void write(OutWriter& writer, Index at) {
#pragma unroll
    for (int i = 0; i < kLaneRows; ++i) {
      factors_[i] = __fdividef(1.0f, reduce_tile_row<Sum>(rows_[i].total));
    }
    scale_results();
    writer.template write<kValuePanels>(results_, at);
  }

 private:
  static constexpr int kLaneKeys = kKeyTiles * kLaneCols;

  __device__ __forceinline__ float& score(int i, int j) {
    return scores_[j / kLaneCols].at[i][j % kLaneCols];
  }

  Sums scores_[kKeyTiles];
  Left<T> weights_[kKeyTiles];
  Sums results_[kValueTiles] = {};
  SoftmaxWeights::Row rows_[kLaneRows];
  float factors_[kLaneRows];
};

// Queries and keys have at most KeyWidth features, 128 or 192, and values at most 128.
// Every thread of the block must call this, as the kernel's last act.
template <int KeyWidth, class T>
__device__ __forceinline__ void causal_attention(Heads<const T> q, Heads<const T> k,
                                                 Heads<const T> v, Heads<T> out, int batches,
                                                 AttentionSizes sizes, SoftmaxWeights softmax,
                                                 BlockMaps* all_maps) {
  constexpr int kSpares = KeyWidth == 128 ? 2 : 1;  // As shared memory allows.
  using Keys = Panel<T, kTileRows>[KeyWidth / kPanelCols];
  using Values = Panel<T, kTileRows>[kValuePanels];
  using OutWriter = Writer<T, kSpares>;
  struct Shared {
    Keys queries[kSpares];
    Keys keys[2];
    Values values[2];
    typename OutWriter::Buffers buffers[kMultiplyingWaves];
    BlockMaps drafts;
    RingBarriers<kSpares> query_barriers;
    RingBarriers<2> key_barriers;
    RingBarriers<2> value_barriers;
  };
  constexpr int kQueries = 0, kKeys = 1, kValues = 2, kOut = 3;

  Shared& shared = panel_memory<Shared>();
  auto& maps = all_maps[blockIdx.x].at;
  Ring queries(shared.queries, shared.query_barriers);
  Ring keys(shared.keys, shared.key_barriers);
  Ring values(shared.values, shared.value_barriers);
  const int wave = uniform_wave_index();
  const auto describe = [&](int which, auto tensor, int heads, int width, int rows) {
    if (wave != which) return;
    make_map<T>(maps[which], shared.drafts.at[which],
                {tensor.data,
                 {width, sizes.positions, heads, batches},
                 tensor.position_stride,
                 tensor.head_stride,
                 tensor.batch_stride},
                rows);
  };
  describe(kQueries, q, sizes.heads, sizes.key_width, kTileRows);
  describe(kKeys, k, sizes.kv_heads, sizes.key_width, kTileRows);
  describe(kValues, v, sizes.kv_heads, sizes.value_width, kTileRows);
  describe(kOut, out, sizes.heads, sizes.value_width, kUnitSide);
  if (threadIdx.x == kGroupThreads) {
    queries.init();
    keys.init();
    values.init();
  }
  sync_cluster<1>();

  if (wave < kGroupWaves) {
    give_registers();
    if (wave == kOut || !is_chosen_lane()) return;
    for_each_query_tile(batches, sizes, [&](Index at) {
      const auto load = [&](auto& panels, Barrier& filled) {
#pragma unroll
        for (int p = 0; p < sizeof(panels) / sizeof(panels[0]); ++p) {
          start_load(&panels[p], maps[wave], {p * kPanelCols, at.row, at.layer, at.batch}, filled);
        }
      };
      if (wave == kQueries) return queries.fill(load);
      at.layer /= sizes.heads / sizes.kv_heads;
      // From the diagonal back, so that only the first tile hides keys.
#pragma unroll 1
      for (; at.row >= 0; at.row -= kTileRows) wave == kKeys ? keys.fill(load) : values.fill(load);
    });
  } else {
    take_registers();
    const int group = wave / kGroupWaves - 1;
    const int wave_row = (wave - kGroupWaves) * kUnitSide;
    const int own_gate = 1 + group;
    const int other_gate = 2 - group;
    OutWriter writer(shared.buffers[wave - kGroupWaves], maps[kOut]);
    if (group == 1) open_gate(other_gate);
    for_each_query_tile(batches, sizes, [&](Index first) {
      WaveQueries<T> own;
      const Keys& query_tile = queries.take();
      own.start_scores(query_tile, group * kGroupRows, keys.take());
      await_products<0>();
      keys.release();
      if (first.row == 0) queries.release();
      own.hide_later_keys(wave_row);
      own.weigh(softmax);
      own.round_weights();
#pragma unroll 1
      for (int key = first.row - kTileRows; key >= 0; key -= kTileRows) {
        const Keys& key_tile = keys.take();
        await_gate(own_gate);
        own.start_scores(query_tile, group * kGroupRows, key_tile);
        own.start_mixing(values.take());
        open_gate(other_gate);
        await_products<1>();
        keys.release();
        if (key == 0) queries.release();
        own.weigh(softmax);
        await_products<0>();
        values.release();
        own.scale_results();
        own.round_weights();
      }
      own.start_mixing(values.take());
      await_products<0>();
      values.release();
      own.write(writer, {0, first.row + wave_row, first.layer, first.batch});
    });
  }
}

}  // namespace kb::hopper
#endif
