// tiny_floats.h on the conversions of CDNA 3 and RDNA 4, and of their successors.
#pragma once

namespace kb {

__device__ __forceinline__ Run from_fp8(unsigned word) {
#if defined(__GFX12__)
  asm("" : "+v"(word));  // Or hipRTC 7 spills the load that the word came from.
#endif
  const auto low = __builtin_amdgcn_cvt_pk_f32_fp8(word, false);
  const auto high = __builtin_amdgcn_cvt_pk_f32_fp8(word, true);
  return {{low[0], low[1], high[0], high[1]}};
}

// The instruction alone turns too large a value into NaN.
__device__ __forceinline__ unsigned to_fp8(Run run) {
  run = map_pack(run, [](float x) { return __builtin_amdgcn_fmed3f(x, -kFp8Max, kFp8Max); });
  const int low = __builtin_amdgcn_cvt_pk_fp8_f32(run[0], run[1], 0, false);
  return __builtin_amdgcn_cvt_pk_fp8_f32(run[2], run[3], low, true);
}

}  // namespace kb
