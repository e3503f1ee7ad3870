// tiny_floats.h on NVIDIA's conversions, from sm_89. They widen no further than fp16.
#pragma once

namespace kb {

__device__ __forceinline__ Run from_fp8(unsigned word) {
  Run run;
#pragma unroll
  for (int i = 0; i < kRunLength; i += 2) {
    unsigned halves;
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"(static_cast<uint16_t>(word >> 8 * i)));
    asm("cvt.f32.f16 %0, %1;" : "=f"(run[i]) : "h"(static_cast<uint16_t>(halves)));
    asm("cvt.f32.f16 %0, %1;" : "=f"(run[i + 1]) : "h"(static_cast<uint16_t>(halves >> 16)));
  }
  return run;
}

// The instruction's first source gives the upper byte.
__device__ __forceinline__ unsigned to_fp8(Run run) {
  uint16_t low, high;
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(low) : "f"(run[1]), "f"(run[0]));
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(high) : "f"(run[3]), "f"(run[2]));
  return static_cast<unsigned>(high) << 16 | low;
}

}  // namespace kb
