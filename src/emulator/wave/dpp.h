#pragma once

#include <optional>

#include "code/table.h"

namespace kbench::emulator {

// Uses up every DPP modifier. Unset if the instruction has none. Throws Unsupported.
std::optional<Dpp> read_dpp(Syntax& syntax, const Isa& isa);

}  // namespace kbench::emulator
