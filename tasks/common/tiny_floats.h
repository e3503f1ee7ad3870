// Floats of 8 and 4 bits, which kernels take as bytes. The first of a word's values is its lowest.
//
// fp8 is the device's own E4M3: FNUZ on gfx942, and OCP elsewhere. Each backend has, for finite
// values:
//   from_fp8(word)   the four values
//   to_fp8(run)      the word of the nearest values, ties to even, and at most kFp8Max in size
#pragma once

#include "pack.h"

namespace kb {

#if defined(__gfx942__)
constexpr float kFp8Max = 240.0f;
#else
constexpr float kFp8Max = 448.0f;
#endif

// Value i of the word's eight, in E2M1. Its bits become the low end of a float's exponent and the
// top of its fraction, so that a subnormal number stays one.
__device__ __forceinline__ float from_fp4(unsigned word, int i) {
  const int at_top = word << (28 - 4 * i);
  return __uint_as_float(at_top >> 6 & 0x81c00000) * 0x1p126f;
}

// The byte is a float's exponent. 0 reads as 0 and not as 2^-127, and 255 as infinity.
__device__ __forceinline__ float from_e8m0(unsigned byte) { return __uint_as_float(byte << 23); }

}  // namespace kb

#if KBENCH_NVIDIA && __CUDA_ARCH__ >= 890
#include "tiny_floats_nvidia.h"
#elif defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
#include "tiny_floats_amd.h"
#else
#include "tiny_floats_plain.h"
#endif
