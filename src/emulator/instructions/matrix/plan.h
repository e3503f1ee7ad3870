#pragma once

#include "shape.h"

namespace kbench::emulator::matrix {

constexpr int kMostPerLane = 32;  // Elements of one operand.
constexpr int kMostStrips = 128;

// An operand is unpacked into an array of kMostLanes values for each element that a lane has. There
// every column of A, and every row of B and D, is a strip of neighbours.
struct Fragment {
  Element element = Element::f32;
  int per_lane = 0;
  int first_bit = 0;
  int stride = 0;                         // In bits.
  std::array<u16, kMostStrips> strips{};  // Where each starts, block after block.

  const std::array<float, 256>* values = nullptr;  // Of the codes of 8 bits or fewer.
  float flushes_below = 0;
  bool abs = false;
  std::array<bool, 2> neg{};  // Of even elements, and of odd ones.
  int scale_bit = 0;          // Where its exponent is in the operand that has it.
};

// All that is decided when an instruction is loaded.
struct Plan {
  Shape shape;
  Fragment a, b, d;
  int lane_pattern = 0;  // blgp
  int first_index_bit = 0;
  bool saturates = false;
  // How many products are summed before they are added to D. With 0, each is fused into it.
  int group = 0;
};

void multiply_floats(Wave& wave, const Instruction& instruction);
// Also for integers and scaled numbers, all of which a double holds exactly.
void multiply_doubles(Wave& wave, const Instruction& instruction);

}  // namespace kbench::emulator::matrix
