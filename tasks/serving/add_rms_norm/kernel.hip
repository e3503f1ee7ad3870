// Add and RMS norm, in place: residual[t, :] += x[t, :], and then
// x[t, c] = gain[c] * residual[t, c] / sqrt(mean(residual[t, :]^2) + eps).
// Data:   x, residual [T, D] and gain [D]; bf16; 8 divides D <= 32768.
// Launch: one block per token, with a thread for each 32 features.
// Method: the sum stays in registers, in fp32, until its mean square is known.
// Cost:   bound by memory bandwidth; reads and writes x and residual once each.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include "../../common/held_row.h"
#include "../../common/reduce.h"

template <class Element>
__global__ void __launch_bounds__(kb::kMostHeldThreads)
    add_rms_norm(Element* __restrict__ x, Element* __restrict__ residual,
                 const Element* __restrict__ gain, int cols, float eps) {
  const int64_t start = int64_t{blockIdx.x} * cols;
  const kb::HeldRow<Element> update(x + start, cols);
  const kb::HeldRow<Element> old(residual + start, cols);

  kb::Pack<float, kb::kHeldWidth> sums[kb::kHeldPacks];
  float squares = 0.0f;
  kb::for_each_held(cols, [&](int i, int col) {
    sums[i] = kb::add_packs(old[i], update[i]);
    kb::store_pack(residual + start + col, kb::convert_pack<Element>(sums[i]));
#pragma unroll
    for (const float sum : sums[i].values) squares += sum * sum;
  });
  const float scale = rsqrtf(kb::block_reduce<kb::Sum>(squares) / cols + eps);

  kb::for_each_held(cols, [&](int i, int col) {
    auto normed = kb::convert_pack<float>(kb::load_pack<kb::kHeldWidth>(gain + col));
#pragma unroll
    for (int j = 0; j < kb::kHeldWidth; ++j) normed[j] *= sums[i][j] * scale;
    kb::store_pack(x + start + col, kb::convert_pack<Element>(normed));
  });
}

#pragma kbench let threads = cdiv(D, 64 * kb::kHeldPerThread) * 64
#pragma kbench require D % 8 == 0 && threads <= kb::kMostHeldThreads
#pragma kbench launch add_rms_norm<dtype(x)><<<T, threads>>>(x, residual, gain, D, eps) if T > 0
