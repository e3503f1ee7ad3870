// tiny_floats.h in plain arithmetic. An OCP E4M3 number times 2^-120 is a float with the same
// exponent and fraction, be it subnormal or not.
#pragma once

namespace kb {

__device__ __forceinline__ Run from_fp8(unsigned word) {
  Run run;
#pragma unroll
  for (int i = 0; i < kRunLength; ++i) {
    const int at_top = word << (24 - 8 * i);
    run[i] = __uint_as_float(at_top >> 4 & 0x87f00000) * 0x1p120f;
  }
  return run;
}

__device__ __forceinline__ unsigned to_fp8(Run run) {
  unsigned word = 0;
#pragma unroll
  for (int i = 0; i < kRunLength; ++i) {
    const float size = fminf(fabsf(run[i]), kFp8Max);
    // A sum with this has fp8's step as its last bit, so the addition does the rounding.
    const float pivot =
        __uint_as_float(__float_as_uint(fmaxf(size, 0x1p-6f) * 0x1p20f) & 0x7f800000);
    const unsigned magnitude = __float_as_uint((size + pivot - pivot) * 0x1p-120f) >> 20;
    word |= (__float_as_uint(run[i]) >> 24 & 0x80 | magnitude) << 8 * i;
  }
  return word;
}

}  // namespace kb
