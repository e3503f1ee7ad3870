// Carries panels between global memory and the waves that multiply, through Hopper's copy engine.
#pragma once

#include "hopper_instructions.h"

namespace kb::hopper {

constexpr int kGroupWaves = kGroupThreads / kWaveSize;
constexpr int kMultiplyingWaves = 2 * kGroupWaves;
constexpr int kGroupRows = kGroupWaves * kUnitSide;

template <class Layout>
__device__ __forceinline__ Layout& panel_memory() {
  static_assert(sizeof(Layout) <= kSharedBytes);
  extern __shared__ __attribute__((aligned(1024))) unsigned char panel_bytes[];
  return *reinterpret_cast<Layout*>(panel_bytes);
}

// Calls visit(t, i, j) for each sums[t].at[i][j] of a lane.
template <int Tiles, class Visit>
__device__ __forceinline__ void for_each_sum(Visit visit) {
#pragma unroll
  for (int n = 0; n < Tiles * kLaneRows * kLaneCols; ++n) {
    visit(n / (kLaneRows * kLaneCols), n / kLaneCols % kLaneRows, n % kLaneCols);
  }
}

template <int Count>
struct RingBarriers {
  Barrier filled[Count];
  Barrier emptied[Count];
};

// A thread's place in a ring of stages. One thread fills them, and every multiplying wave reads
// each. In a cluster of several Blocks the rings turn together, since each block fills a part of
// the others'.
template <class Stage, int Count, int Blocks = 1>
class Ring {
 public:
  __device__ __forceinline__ Ring(Stage (&stages)[Count], RingBarriers<Count>& barriers)
      : stages_(stages), barriers_(barriers) {}

  // For one thread, ahead of sync_cluster.
  __device__ __forceinline__ void init() {
    for (int i = 0; i < Count; ++i) {
      barriers_.filled[i].init(1);
      barriers_.emptied[i].init(Blocks * kMultiplyingWaves);
    }
  }

  // start_loads(stage, barrier) must start on the whole stage, but for the other blocks' parts.
  template <class StartLoads>
  __device__ __forceinline__ void fill(StartLoads start_loads) {
    barriers_.emptied[next_].await(lap_ ^ 1);
    barriers_.filled[next_].announce(sizeof(Stage));
    start_loads(stages_[next_], barriers_.filled[next_]);
    advance();
  }

  // Keeps the block alive until no other will touch its barriers.
  __device__ __forceinline__ void end_filling() {
    for (int i = 0; Blocks > 1 && i < Count; ++i, advance()) {
      barriers_.emptied[next_].await(lap_ ^ 1);
    }
  }

  __device__ __forceinline__ Stage& take() {
    Stage& stage = stages_[next_];
    barriers_.filled[next_].await(lap_);
    advance();
    return stage;
  }

  // Gives back the stage that was taken last, or Back before that.
  template <int Back = 0>
  __device__ __forceinline__ void release() {
    Barrier& emptied = barriers_.emptied[next_ - 1 - Back + (next_ <= Back ? Count : 0)];
    if (lane_index() >= Blocks) return;
    if constexpr (Blocks == 1) {
      emptied.arrive();
    } else {
      emptied.arrive_in_block(lane_index());
    }
  }

 private:
  __device__ __forceinline__ void advance() {
    if (++next_ < Count) return;
    next_ = 0;
    lap_ ^= 1;
  }

  Stage (&stages_)[Count];
  RingBarriers<Count>& barriers_;
  int next_ = 0;
  int lap_ = 0;
};

// Writes a wave's sums to a tensor in the background, by turns through Count buffers of its own.
// The map is for kUnitSide rows.
template <class T, int Count>
class Writer {
 public:
  using Buffers = Panel<T, kUnitSide>[Count];

  __device__ __forceinline__ Writer(Buffers& buffers, const TensorMap& map)
      : buffers_(buffers), map_(map) {}
  __device__ __forceinline__ ~Writer() { await_stores<0>(); }

  template <int Panels>
  __device__ __forceinline__ void write(const Sums* tiles, Index at) {
#pragma unroll
    for (int p = 0; p < Panels; ++p, at.col += kPanelCols) {
      Panel<T, kUnitSide>& buffer = buffers_[written_++ % Count];
      await_stores<Count - 1>();
#pragma unroll
      for (int t = 0; t < kPanelTiles; ++t) {
        store_left(buffer, t * kUnitSide, to_left<T>(tiles[p * kPanelTiles + t]));
      }
      start_store(&buffer, map_, at);
    }
  }

 private:
  Buffers& buffers_;
  const TensorMap& map_;
  unsigned written_ = 0;
};

}  // namespace kb::hopper
