#pragma once

#include "wave/lanewise.h"

namespace kbench::emulator::conversions {

// v_prng_b32, which also steps the random bits from one element of a conversion to the next.
constexpr u32 next_random(u32 bits) { return bits << 1 ^ (bits >> 31) * 197; }

void add_narrow(Table& table);

}  // namespace kbench::emulator::conversions
