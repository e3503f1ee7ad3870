#pragma once

#include <cstddef>

#include "wave/wave.h"

// The one place through which every access to memory passes. It checks bounds and ordering, and
// throws Fault. An instruction's `prepare` sets its role, counter, scope and has_late_result.
namespace kbench::emulator {

struct Access {
  // An address in `lds` or `scratch` is an offset, of which the low 32 bits count. A `scalar` load
  // is lane 0's, and may run past a buffer's end within an aligned 64 bytes, as compilers let it.
  enum class Space : u8 { global, scalar, lds, scratch, flat };

  Space space = Space::global;
  u64 lanes = 0;
  u32 bytes = 4;  // For each lane: up to 16, or 64 for a scalar load.
  WideLanes addresses;
};

// Fills (bytes + 3) / 4 registers from `into` on, in those lanes. 1 or 2 bytes are zero-extended.
void load(Wave& wave, const Instruction& instruction, const Access& access, Lanes* into);
void store(Wave& wave, const Instruction& instruction, const Access& access, const Lanes* from);

// An atomic of 4 or 8 bytes. Each lane in turn replaces `old` with combine(old, data, other).
struct Update {
  u64 (*combine)(u64 old, u64 data, u64 other) = nullptr;
  WideLanes data;
  WideLanes other;  // Such as what a compare-and-swap expects.
};
void update(Wave& wave, const Instruction& instruction, const Access& access, const Update& change,
            WideLanes& old);

// A store to LDS that another wave, or this one, may touch only once this one has waited for the
// instruction's load counter: the second half of a load straight into LDS.
void store_when_loaded(Wave& wave, const Instruction& instruction, const Access& access,
                       const Lanes* from);

}  // namespace kbench::emulator
