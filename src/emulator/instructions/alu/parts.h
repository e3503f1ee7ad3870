#pragma once

#include "code/table.h"

// The parts of the scalar, integer and float families that have files of their own.
namespace kbench::emulator::alu {

void add_scalar_floats(Table& table);
void add_wave_state(Table& table);
void add_bitwise(Table& table);
void add_bytewise(Table& table);
void add_extremes(Table& table);
void add_division(Table& table);
void add_transcendentals(Table& table);

}  // namespace kbench::emulator::alu
