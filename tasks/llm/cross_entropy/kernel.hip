// Projection and cross entropy: out = mean over rows r of logsumexp(z[r, :]) - z[r, label[r]],
// where z = x * w.
// Data:   x [B, K] and w [K, V] in bf16, label [B] in int32, out a scalar in fp32; any sizes >= 1.
// Launch: one block per tile of z, then one block of 64 threads per row.
// Method: the matrix unit leaves z in bf16. One pass finds a row's maximum and sum of exponentials
//         in fp32, and the row adds its part of the mean to out. On Hopper, z stays in registers:
//         each tile leaves its own maximum and sum, and the row merges those.
// Cost:   bound by arithmetic; 2 * B * K * V operations. Elsewhere z is written once and read once.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/hopper_product.h"
#include "../../common/matrix_kernel.h"
#include "../../common/online_softmax.h"

constexpr int kRowThreads = 64;

// Merges the threads' parts of the block's row, and adds the row's part of the mean to out.
__device__ __forceinline__ void add_loss(kb::SoftmaxState part, float chosen, float* out) {
  const kb::SoftmaxState state = kb::block_reduce<kb::SoftmaxState>(part);
  if (threadIdx.x == 0) atomicAdd(out, (state.peak - chosen + logf(state.sum)) / gridDim.x);
}

template <int Width>
__global__ void __launch_bounds__(kRowThreads)
    add_row_loss(const __hip_bfloat16* __restrict__ z, const int* __restrict__ label, float* out,
                 int classes) {
  z += int64_t{blockIdx.x} * classes;
  add_loss(kb::scan_logits<Width>(z, threadIdx.x * Width, kRowThreads * Width, classes),
           kb::to_float(z[label[blockIdx.x]]), out);
}

#if KB_HOPPER
// Leaves the softmax state of each row of each tile, and each row's z[label].
template <int Panels, int Blocks>
__global__ void __launch_bounds__(kb::hopper::kThreads, 1) __cluster_dims__(Blocks)
    hopper_scan(const __hip_bfloat16* x, const __hip_bfloat16* w, const int* label,
                kb::SoftmaxState* states, float* chosen, int rows, int depth, int classes,
                kb::hopper::BlockMaps* maps) {
  using namespace kb;
  using namespace kb::hopper;
  constexpr int kTiles = Panels * kPanelTiles;
  constexpr int kCols = Panels * kPanelCols;
  const int64_t tiles_across = (classes - 1) / kCols + 1;
  const auto scan = [&](auto& z, Index corner, auto&) {
    const auto col = [&](int t, int j) { return corner.col + t * kUnitSide + lane_col(j); };
    if (corner.col + kCols > classes) {
      for_each_sum<kTiles>([&](int t, int i, int j) {
        if (col(t, j) >= classes) z[t].at[i][j] = -INFINITY;
      });
    }
#pragma unroll
    for (int i = 0; i < kLaneRows; ++i) {
      const int row = corner.row + lane_row(i);
      const int wanted = row < rows ? label[row] : -1;
      Pack<float, kLaneCols> logits[kTiles];
#pragma unroll
      for (int t = 0; t < kTiles; ++t) memcpy(&logits[t], z[t].at[i], sizeof logits[t]);
      SoftmaxState state = SoftmaxState::identity();
      state.add(logits);
      state = reduce_tile_row<SoftmaxState>(state);
      if (row < rows && lane_col(0) == 0) states[row * tiles_across + corner.col / kCols] = state;
      if (wanted < corner.col || wanted >= corner.col + kCols) continue;
#pragma unroll
      for (int n = 0; n < kTiles * kLaneCols; ++n) {
        if (col(n / kLaneCols, n % kLaneCols) == wanted)
          chosen[row] = logits[n / kLaneCols][n % kLaneCols];
      }
    }
  };
  product<Panels, Blocks, false>(matrices(x, 1, rows, depth), {matrices(w, 1, depth, classes)},
                                 Tensor<__hip_bfloat16>{nullptr}, maps, scan);
}

__global__ void __launch_bounds__(kRowThreads)
    add_tiles_loss(const kb::SoftmaxState* __restrict__ states, const float* __restrict__ chosen,
                   float* out, int tiles) {
  kb::SoftmaxState state = kb::SoftmaxState::identity();
  for (int tile = threadIdx.x; tile < tiles; tile += kRowThreads) {
    state = kb::SoftmaxState::combine(state, states[int64_t{blockIdx.x} * tiles + tile]);
  }
  add_loss(state, chosen[blockIdx.x], out);
}
#endif

#pragma kbench let aligned = K % 8 == 0 && V % 8 == 0
#pragma kbench zero out

#pragma kbench let hopper = on_hopper && aligned
#pragma kbench let panels = min(4, cdiv(cdiv(B, 128) * cdiv(V, 64), compute_units))
#pragma kbench let cluster = panels > 1 && cdiv(B, 128) % 2 == 0 ? 2 : 1
#pragma kbench let tiles = cdiv(V, 64 * panels)
#pragma kbench scratch kb::SoftmaxState states[hopper ? B * tiles : 0]
#pragma kbench scratch float chosen[hopper ? B : 0]
#pragma kbench launch hopper_scan<panels, cluster> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (x, w, label, states, chosen, B, K, V, tensor_maps) if hopper
#pragma kbench launch add_tiles_loss<<<B, kRowThreads>>>(states, chosen, out, tiles) if hopper

#pragma kbench let width = aligned ? 8 : 1
#pragma kbench let scale = cdiv(B, 128) * cdiv(V, 128) >= compute_units ? 2 : 1
#pragma kbench scratch dtype(x) z[hopper ? 0 : B * V]
#pragma kbench launch kb::plain_product<scale, aligned, dtype(x)> \
    <<<dim3(cdiv(V, 64 * scale * scale), cdiv(B, 64 * scale)), \
       scale * kb::kProductThreads, (scale + scale * scale) * kb::kProductBytes>>> \
    (x, w, z, B, K, V) if !hopper
#pragma kbench launch add_row_loss<width><<<B, kRowThreads>>>(z, label, out, V) if !hopper
