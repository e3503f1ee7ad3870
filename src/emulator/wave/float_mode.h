#pragma once

#include "code/syntax.h"
#include "wave.h"

namespace kbench::emulator {

// MODE's FP16_OVFL: a result of 16 bits or fewer that overflows becomes the largest finite one.
constexpr u32 kSaturatingMode = 1U << 23;

// To nearest, with denormals and infinities.
constexpr bool has_usual_floats(u32 mode) { return (mode & (0xff | kSaturatingMode)) == 0xf0; }

// Saturation is modelled for conversions to fp8 and bf8. For the halves at `shift` in a result, an
// overflow cannot be told from a true infinity.
inline void refuse_saturation(const Wave& wave, const Lanes& result, u64 lanes, int shift = 0) {
  if ((wave.mode & kSaturatingMode) == 0) return;
  for (const int lane : LanesOf(lanes)) {
    if ((result[lane] >> shift & 0x7fff) == 0x7c00) throw Unsupported("infinity with FP16_OVFL");
  }
}

}  // namespace kbench::emulator
