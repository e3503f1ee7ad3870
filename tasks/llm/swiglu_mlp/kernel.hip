// Gated MLP: out = (swish(x * Wg) times x * Wu, elementwise) * Wd.
// Data:   x, out [1, T, D]; Wg, Wu [D, F]; Wd [F, D]; bf16; any sizes >= 1.
// Launch: one block per tile of the hidden layer, then one per tile of out.
// Method: common/swiglu.h leaves the hidden layer in bf16, and a plain product follows. Both run on
//         the matrix unit, and sum in fp32. With common/hopper_product.h, whose blocks take several
//         tiles each, the gate stays in registers.
// Cost:   bound by arithmetic; 6 * T * D * F operations.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/hopper_product.h"
#include "../../common/matrix_kernel.h"
#include "../../common/swiglu.h"

using Bf16 = __hip_bfloat16;

template <int Scale, bool Aligned>
__global__ void __launch_bounds__(kb::kProductBlock<Scale>)
    expand(const Bf16* __restrict__ x, const Bf16* __restrict__ gate_weight,
           const Bf16* __restrict__ up_weight, Bf16* hidden, int tokens, int features, int width) {
  kb::swiglu<Scale, Aligned>(kb::k_last<Aligned>(x, tokens, features), gate_weight, up_weight,
                             hidden, features, width);
}

#if KB_HOPPER
// A tile has Panels of the gate, and then the same Panels of the other product.
template <int Panels, int Blocks>
__global__ void __launch_bounds__(kb::hopper::kThreads, 1) __cluster_dims__(Blocks)
    hopper_expand(const Bf16* x, const Bf16* gate_weight, const Bf16* up_weight, Bf16* hidden,
                  int tokens, int features, int width, kb::hopper::BlockMaps* maps) {
  using namespace kb::hopper;
  constexpr int kTiles = Panels * kPanelTiles;
  const auto gate = [](auto& sums, Index corner, auto& writer) {
    for_each_sum<kTiles>([&](int t, int i, int j) {
      sums[t].at[i][j] = kb::swish(sums[t].at[i][j]) * sums[kTiles + t].at[i][j];
    });
    writer.template write<Panels>(sums, corner);
  };
  product<2 * Panels, Blocks, false>(
      matrices(x, 1, tokens, features),
      {matrices(gate_weight, 1, features, width), matrices(up_weight, 1, features, width)},
      matrices(hidden, 1, tokens, width), maps, gate);
}
#endif

#pragma kbench let aligned = D % 8 == 0 && F % 8 == 0
#pragma kbench scratch dtype(x) hidden[T * F]

#pragma kbench let hopper = on_hopper && aligned
#pragma kbench let cluster = cdiv(T, 128) % 2 == 0 ? 2 : 1
#pragma kbench let up_panels = min(2, cdiv(cdiv(T, 128) * cdiv(F, 64), compute_units))
#pragma kbench let down_panels = min(4, cdiv(cdiv(T, 128) * cdiv(D, 64), compute_units))
#pragma kbench launch hopper_expand<up_panels, cluster> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (x, Wg, Wu, hidden, T, D, F, tensor_maps) if hopper
#pragma kbench launch kb::hopper::plain_product<down_panels, cluster, dtype(x)> \
    <<<compute_units, kb::hopper::kThreads, kb::hopper::kSharedBytes>>> \
    (hidden, Wd, out, 1, T, F, D, tensor_maps) if hopper

#pragma kbench let up = cdiv(T, 128) * cdiv(F, 128) >= compute_units ? 2 : 1
#pragma kbench let down = cdiv(T, 128) * cdiv(D, 128) >= compute_units ? 2 : 1
#pragma kbench launch expand<up, aligned> \
    <<<dim3(cdiv(F, 64 * up * up), cdiv(T, 64 * up)), \
       up * kb::kProductThreads, (up + up * up) * kb::kProductBytes>>> \
    (x, Wg, Wu, hidden, T, D, F) if !hopper
#pragma kbench launch kb::plain_product<down, aligned, dtype(x)> \
    <<<dim3(cdiv(D, 64 * down * down), cdiv(T, 64 * down)), \
       down * kb::kProductThreads, (down + down * down) * kb::kProductBytes>>> \
    (hidden, Wd, out, T, F, D) if !hopper
