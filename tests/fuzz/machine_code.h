#pragma once

#include <string_view>

// The emulator's targets. They run without libamd_comgr, for whose disassembler they stand in.
namespace kbench::fuzz {

// Loads the bytes as a code object, and starts each kernel, which ends at once.
void object(std::string_view bytes);

// Runs lines of assembly on registers that hold extreme numbers and addresses:
//
//   gfx942 any text, from which the registers' values follow
//   v_add_f32_e64 v0, -v1, 1.0 clamp;2001e501d1018000
//
// The first word names a file in $KBENCH_FUZZ_OBJECTS. What follows a semicolon is the encoding.
void instruction(std::string_view bytes);

}  // namespace kbench::fuzz
