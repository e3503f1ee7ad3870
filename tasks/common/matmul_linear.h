// Whole kernels for out = Activation::apply(x * W^T + b), with x [B, K], W [features, K],
// b [features] and out [B, features].
// Launch: `linear`, then `add_splits` if splits > 1. The pragmas below plan both. They need the
//         dims B and K, and a `let features` ahead of the include.
// Method: a tile is no taller than the batch needs, since a small batch is bound by reading W.
//         Where the tiles are too few to fill the device, several blocks share each tile's K.
//         Their sums are added in a fixed order, so the result is repeatable.
#pragma once

#include <type_traits>

#include "matmul.h"
#include "matmul_splits.h"

namespace kb {

// The 32-row tile has half the threads, so that each keeps as many results as in the 64-row tile.
template <int Rows>
using LinearTile =
    std::conditional_t<Rows == 32, MatmulTile<32, kMatmulCols, 16, kMatmulThreads / 2>,
                       StandardTile<Rows>>;

// With one layer of blocks this writes out. With more, layer z writes its sums to partial[z].
template <int TileRows, bool Aligned, class Activation>
__global__ void __launch_bounds__(LinearTile<TileRows>::kThreads, 2)
    linear(const float* __restrict__ x, const float* __restrict__ weight,
           const float* __restrict__ bias, float* __restrict__ out, float* __restrict__ partial,
           int rows, int depth, int cols) {
  using Tile = LinearTile<TileRows>;
  const bool whole = gridDim.z == 1;
  float* destination = whole ? out : partial + int64_t{blockIdx.z} * rows * cols;
  const auto finish = [&](int64_t row, int col, Run run) {
    if (whole) {
      const Run shift = load_run<Aligned>(bias, col, cols);
#pragma unroll
      for (int i = 0; i < kRunLength; ++i) run[i] = Activation::apply(run[i] + shift[i]);
    }
    store_run<Aligned>(destination + row * cols, col, cols, run);
  };
  matmul<Tile>(k_last<Aligned>(x, rows, depth), k_last<Aligned>(weight, cols, depth),
               split_k<Tile>(depth), finish);
}

}  // namespace kb

#pragma kbench let aligned = K % 4 == 0 && features % 4 == 0
// Unaligned sizes share one tile, which saves compiling the others for them.
#pragma kbench let tile_rows = !aligned ? 64 : B <= 32 ? 32 : B <= 64 ? 64 : 128
#pragma kbench let tile_threads = kb::kMatmulThreads / (tile_rows == 32 ? 2 : 1)
#pragma kbench let row_tiles = cdiv(B, tile_rows)
#pragma kbench let col_tiles = cdiv(features, kb::kMatmulCols)
#pragma kbench let resident_blocks = compute_units * (tile_rows == 32 ? 4 : 2)
#pragma kbench let splits = max(1, min(resident_blocks / (row_tiles * col_tiles), K / 32))
#pragma kbench let split_blocks = cdiv(B * features, kb::kSplitThreads)
#pragma kbench scratch float partial[splits > 1 ? splits * B * features : 1]
