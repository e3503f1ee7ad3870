// matrix_product.h's product on Hopper, for matrices whose rows are multiples of 16 bytes.
// Launch: as hopper.h says, in clusters of Blocks. A tile has kTileRows rows and Panels (1 to 4)
//         times 64 columns: take the narrowest that covers C in one round of the blocks. Blocks is
//         2 if the tiles are wide and their rows come in pairs, and else 1.
// Method: one thread keeps the copy engine filling a ring of slices, also for the next tile while
//         the two multiplying groups write this one. The blocks of a cluster have tiles one above
//         the other, and each fetches half of B for both.
#pragma once

#include "hopper.h"
#include "matrix_unit.h"

#if KB_HOPPER
#include "hopper_stage.h"

namespace kb::hopper {

// Row-major matrices [layers, rows, cols], with a gap after each row.
template <class T>
__device__ __forceinline__ Tensor<T> matrices(const T* data, int layers, int rows, int cols,
                                              int gap = 0) {
  const int64_t stride = cols + gap;
  return {data, {cols, rows, layers, 1}, stride, rows * stride, layers * rows * stride};
}

// Calls visit(corner) for each of this block's tiles of a C of these sizes. Blocks that run
// together go down a band of rows before they move across, so that they find both operands in the
// cache.
template <int Blocks, int Cols, class Visit>
__device__ __forceinline__ void for_each_tile(Index sizes, Visit visit) {
  constexpr int kBand = 16 / Blocks;
  const int down = (sizes.row - 1) / (Blocks * kTileRows) + 1;
  const int across = (sizes.col - 1) / Cols + 1;
#pragma unroll 1
  for (int n = blockIdx.x / Blocks; n < sizes.layer * down * across; n += gridDim.x / Blocks) {
    const int in_layer = n % (down * across);
    const int top = in_layer / (kBand * across) * kBand;
    const int height = min(kBand, down - top);
    const int in_band = in_layer - top * across;
    const int tile_row = (top + in_band % height) * Blocks + blockIdx.x % Blocks;
    visit(Index{in_band / height * Cols, tile_row * kTileRows, n / (down * across)});
  }
}

// Multiplies a [rows, depth] by each of the Factors matrices b, which are [cols, depth] if AlongK
// and else [depth, cols]. The factors share a tile's panels, in order.
// Each wave calls epilogue(sums, corner, writer) for its 16 rows of a tile, which may lie past the
// edge, where the sums are zeros. The writer is for `out`, whose data may be null if it is not
// used. Every thread of the block must call this, as the kernel's last act.
template <int Panels, int Blocks, bool AlongK, class T, int Factors, class Epilogue>
__device__ __forceinline__ void product(const Tensor<T>& a, const Tensor<T> (&b)[Factors],
                                        const Tensor<T>& out, BlockMaps* all_maps,
                                        Epilogue epilogue) {
  using OutWriter = Writer<T, 2>;
  struct Stage {
    Panel<T, kTileRows> a;
    Panel<T, kPanelCols> b[Panels];
  };
  constexpr int kFactorPanels = Panels / Factors;
  constexpr int kSharedRows = kPanelCols / Blocks;
  constexpr int kStages = 192 * 1024 / sizeof(Stage);
  struct Shared {
    Stage stages[kStages];
    typename OutWriter::Buffers buffers[kMultiplyingWaves];
    BlockMaps drafts;
    RingBarriers<kStages> barriers;
  };
  constexpr int kA = 0, kOut = 1, kFirstB = 2;

  Shared& shared = panel_memory<Shared>();
  auto& maps = all_maps[blockIdx.x].at;
  Ring<Stage, kStages, Blocks> ring(shared.stages, shared.barriers);
  const int wave = uniform_wave_index();
  const auto describe = [&](int which, const Tensor<T>& tensor, int rows) {
    if (wave == which && tensor.data) make_map(maps[which], shared.drafts.at[which], tensor, rows);
  };
  describe(kA, a, kTileRows);
  describe(kOut, out, kUnitSide);
#pragma unroll
  for (int f = 0; f < Factors; ++f) describe(kFirstB + f, b[f], kSharedRows);
  const int depth = a.sizes.col;
  const Index sizes{AlongK ? b[0].sizes.row : b[0].sizes.col, a.sizes.row, a.sizes.layer};
  const auto for_each = [&](auto visit) {
    for_each_tile<Blocks, kFactorPanels * kPanelCols>(sizes, visit);
  };
  if (threadIdx.x == kThreads - 1) ring.init();
  sync_cluster<Blocks>();
  if (wave < kGroupWaves) {
    give_registers();
    if (wave != 0 || !is_chosen_lane()) return;
    const int part = blockIdx.x % Blocks * kSharedRows;
    for_each([&](Index corner) {
#pragma unroll 1
      for (int k = 0; k < depth; k += kPanelCols) {
        ring.fill([&](Stage& stage, Barrier& filled) {
          start_load(&stage.a, maps[kA], {k, corner.row, corner.layer}, filled);
#pragma unroll
          for (int p = 0; p < Panels; ++p) {
            const int col = corner.col + p % kFactorPanels * kPanelCols;
            const Index at =
                AlongK ? Index{k, col + part, corner.layer} : Index{col, k + part, corner.layer};
            start_load<Blocks>(stage.b[p].elements[part], maps[kFirstB + p / kFactorPanels], at,
                               filled);
          }
        });
      }
    });
    ring.end_filling();
  } else {
    take_registers();
    const int wave_row = (wave - kGroupWaves) * kUnitSide;
    OutWriter writer(shared.buffers[wave - kGroupWaves], maps[kOut]);
    for_each([&](Index corner) {
      Sums sums[Panels * kPanelTiles];
#pragma unroll 1
      for (int k = 0; k < depth; k += kPanelCols) {
        Stage& stage = ring.take();
        pin(sums);
        begin_products();
#pragma unroll
        for (int step = 0; step < kPanelCols; step += kUnitSide) {
          start_product(sums,
                        shared_operand<true>(stage.a, wave_row / kGroupRows * kGroupRows, step),
                        shared_operand<AlongK>(stage.b[0], 0, step), step > 0 || k > 0);
        }
        end_products();
        await_products<1>();
        if (k > 0) ring.template release<1>();
      }
      await_products<0>();
      pin(sums);
      ring.release();
      epilogue(sums, Index{corner.col, corner.row + wave_row, corner.layer}, writer);
    });
  }
}

// out[z] = a[z] * b[z], with row-major a [Z, M, K], b [Z, K, N] and out [Z, M, N].
template <int Panels, int Blocks, class T>
__global__ void __launch_bounds__(kThreads, 1) __cluster_dims__(Blocks)
    plain_product(const T* a, const T* b, T* out, int layers, int rows, int depth, int cols,
                  BlockMaps* maps) {
  const auto write = [](const auto& sums, Index corner, auto& writer) {
    writer.template write<Panels>(sums, corner);
  };
  product<Panels, Blocks, false>(matrices(a, layers, rows, depth),
                                 {matrices(b, layers, depth, cols)},
                                 matrices(out, layers, rows, cols), maps, write);
}

}  // namespace kb::hopper
#endif
