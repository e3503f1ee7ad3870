#pragma once

#include "wave.h"

namespace kbench::emulator {

// Runs a lanewise instruction with M0 added to the registers that s_set_gpr_idx_on chose.
void run_indexed(Wave& wave, const Instruction& instruction);

}  // namespace kbench::emulator
