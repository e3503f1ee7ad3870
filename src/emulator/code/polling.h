#pragma once

#include <span>
#include <vector>

#include "instruction.h"

namespace kbench::emulator {

// The loads and atomics that a short loop repeats with the same operands, and with no store
// between. Only another wave can end such a loop. Machine code has no other mark for an atomic load
// of LDS.
std::vector<std::size_t> find_polls(std::span<const Instruction> instructions);

}  // namespace kbench::emulator
