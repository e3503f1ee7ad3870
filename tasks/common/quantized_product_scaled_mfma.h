// Adds MXFP4 to quantized_product_mfma.h, on the scaled MFMA of gfx950.
#pragma once

#include "quantized_product_mfma.h"

namespace kb {

// A piece is one block, and the instruction applies each lane's scale.
__device__ __forceinline__ void multiply_add(Sums& sums, const Strip<uint8_t>& left,
                                             const Strip<uint8_t>& right) {
  constexpr int kFp4 = 4;
  const auto operand = [](const Piece& piece) {
    using Words = unsigned __attribute__((ext_vector_type(8)));
    return Words{piece[0], piece[1], piece[2], piece[3]};
  };
  FourSums total = __builtin_bit_cast(FourSums, sums);
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    total = __builtin_amdgcn_mfma_scale_f32_16x16x128_f8f6f4(
        operand(right.pieces[i]), operand(left.pieces[i]), total, kFp4, kFp4, 0, right.scales[i], 0,
        left.scales[i]);
  }
  sums = __builtin_bit_cast(Sums, total);
}

}  // namespace kb
