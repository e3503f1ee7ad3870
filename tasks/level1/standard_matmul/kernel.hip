// Matrix product: out[r, c] = sum over k of a[r, k] * b[k, c].
// Data:   a [M, K], b [K, N], out [M, N]; fp32; any sizes >= 1.
// Launch: one block per 128 x 128 tile of out, or per 64 x 128 if that is too few blocks.
// Method: the tiled product of common/matmul.h, with 16-byte accesses if 4 divides K and N. Where
//         the tiles would leave half the device idle, several blocks share each tile's K.
// Cost:   bound by arithmetic; 2 * M * K * N operations in full fp32.
#include <hip/hip_runtime.h>

#include "../../common/matmul_plain.h"
#include "../../common/matmul_splits.h"

// Layer z of the blocks writes the sums over its part of K to partial[z].
template <bool Aligned>
__global__ void __launch_bounds__(kb::kMatmulThreads, 2)
    split_matmul(const float* __restrict__ a, const float* __restrict__ b,
                 float* __restrict__ partial, int rows, int depth, int cols) {
  using Tile = kb::StandardTile<64>;
  partial += blockIdx.z * rows * cols;
  const auto store = [&](int64_t row, int col, kb::Run run) {
    kb::store_run<Aligned>(partial + row * cols, col, cols, run);
  };
  kb::matmul<Tile>(kb::k_last<Aligned>(a, rows, depth), kb::k_first<Aligned>(b, cols, cols),
                   kb::split_k<Tile>(depth), store);
}

#pragma kbench let tiles = row_tiles * col_tiles
#pragma kbench let is_sparse = 2 * tiles <= compute_units
#pragma kbench let splits = is_sparse ? min(2 * compute_units / tiles, cdiv(K, 48)) : 1
#pragma kbench scratch float partial[splits > 1 ? splits * M * N : 0]
#pragma kbench launch kb::plain_matmul<tile_rows, aligned> \
    <<<dim3(col_tiles, row_tiles), kb::kMatmulThreads>>>(a, b, out, M, K, N) if splits == 1
#pragma kbench launch split_matmul<aligned> \
    <<<dim3(col_tiles, row_tiles, splits), kb::kMatmulThreads>>>(a, b, partial, M, K, N) \
    if splits > 1
#pragma kbench launch kb::add_splits<kb::NoActivation> \
    <<<cdiv(M * N, kb::kSplitThreads), kb::kSplitThreads>>>(partial, nullptr, out, M, N, splits) \
    if splits > 1
