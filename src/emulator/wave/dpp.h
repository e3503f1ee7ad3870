#pragma once

#include <optional>

#include "code/table.h"
#include "lanes.h"

namespace kbench::emulator {

// Uses up every DPP modifier. Unset if the instruction has none. Throws Unsupported.
std::optional<Dpp> read_dpp(Syntax& syntax, const Isa& isa);

// Moves a source's values between its lanes, and returns those of `active` that are still written.
template <class Array>
u64 apply_dpp(const Dpp& dpp, u64 active, Array& lanes) {
  u64 written = active & dpp.enabled;
  const Array before = lanes;
  for (const int lane : LanesOf(written)) {
    const auto from = static_cast<u8>(dpp.from[lane]);
    const bool exists = from < kMostLanes && (dpp.reads_inactive || (active >> from & 1) != 0);
    lanes[lane] = exists ? before[from] : 0;
    if (!exists && !dpp.reads_zero) written &= ~(u64{1} << lane);
  }
  return written;
}

}  // namespace kbench::emulator
