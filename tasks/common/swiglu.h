// The first half of a gated MLP: hidden = swish(x * Wg) times x * Wu, elementwise.
// Launch: as for matrix_product.h.
// Method: a block computes its tile of both products in turn, so it needs the registers of one.
//         The gate waits in hidden, where it is still cached when the second product ends.
#pragma once

#include "activations.h"
#include "matrix_product.h"

namespace kb {

// x is a loader of [rows, depth]. The weights are [depth, width], and hidden is [rows, width].
// Every thread of the block must call this.
template <int Scale, bool Aligned, class Loader, class T>
__device__ __forceinline__ void swiglu(const Loader& x, const T* gate_weight, const T* up_weight,
                                       T* hidden, int depth, int width) {
  // In a loop, the addresses of an unaligned epilogue would be kept, and spill on RDNA.
#pragma unroll(Aligned ? 1 : 2)
  for (int pass = 0; pass < 2; ++pass) {
    const auto finish = [&](int64_t row, int col, Run run) {
      if (pass == 1) {
        const Run gate = load_run<Aligned>(hidden + row * width, col, width);
#pragma unroll
        for (int i = 0; i < kRunLength; ++i) run[i] *= swish(gate[i]);
      }
      store_run<Aligned>(hidden + row * width, col, width, run);
    };
    const T* weight = pass == 0 ? gate_weight : up_weight;
    matrix_product<Scale>(x, k_first<Aligned>(weight, width, width), depth, finish);
    __syncthreads();  // The next product reuses the shared slices.
  }
}

}  // namespace kb
