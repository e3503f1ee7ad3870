#pragma once

#include <string_view>
#include <vector>

#include "table.h"

namespace kbench::emulator {

// Appends what one line of the disassembly does: one instruction, or several for a dual issue.
// A line that the table cannot run becomes an instruction that throws Unsupported.
void decode(std::string_view text, std::uint64_t encoding, const Isa& isa,
            std::vector<Instruction>& into);

}  // namespace kbench::emulator
