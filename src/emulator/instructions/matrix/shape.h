#pragma once

#include "code/table.h"
#include "wave/lanes.h"

namespace kbench::emulator::matrix {

// The first five are numbered as cbsz and blgp choose them for `f8f6f4`.
enum class Element : u8 {
  fp8,
  bf8,
  fp6,
  bf6,
  fp4,
  i8,
  u8,
  i4,
  u4,
  f16,
  bf16,
  xf32,
  f32,
  i32,
  f64,
  f8f6f4,
};

constexpr int bits_in(Element element) {
  constexpr std::array kBits{8, 8, 6, 6, 4, 8, 8, 4, 4, 16, 16, 32, 32, 32, 64, 8};
  return kBits.at(static_cast<int>(element));
}

// What a mnemonic says of D = A * B + C. It is the row's `detail`.
struct Shape {
  u8 size;   // The rows of D, and its columns.
  u8 depth;  // The rows of B.
  u8 blocks = 1;
  Element a, b, d;
  bool is_sparse = false;  // A has two of each four, and an operand says which. C is D.
  bool is_scaled = false;  // Each 32 of a row of A, or of a column of B, have an exponent.

  [[nodiscard]] int depth_of_a() const { return is_sparse ? depth / 2 : depth; }
};

void prepare_product(Instruction& instruction, Syntax& syntax, const Isa& isa);

}  // namespace kbench::emulator::matrix
