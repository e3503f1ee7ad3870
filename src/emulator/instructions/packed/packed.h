#pragma once

#include "wave/lanewise.h"

namespace kbench::emulator::packed {

constexpr Operand literal(u32 bits) { return {.kind = Operand::Kind::literal, .value = bits}; }

// The modifiers of a packed instruction, each with a bit for each source.
struct Selectors {
  explicit Selectors(Syntax& syntax)
      : upper{syntax.bits("op_sel").value_or(0), syntax.bits("op_sel_hi").value_or(~0U)},
        negated{syntax.bits("neg_lo").value_or(0), syntax.bits("neg_hi").value_or(0)} {}

  // For the low half of the operation, and for the high.
  std::array<unsigned, 2> upper;
  std::array<unsigned, 2> negated;
};

// Turns an inline constant into the 32 bits that it gives a pair of 16-bit `elements`. An integer
// fills them all. A real is in the low half, or is a float if the elements are integers. A few
// instructions of RDNA copy the low half to the high.
inline Operand as_pair(Operand operand, Number elements, bool copies_low = false) {
  if (!operand.is_constant() || operand.kind == Operand::Kind::literal) return operand;
  const bool is_narrow =
      operand.kind == Operand::Kind::real && (elements == Number::f16 || elements == Number::bf16);
  const auto bits = static_cast<u32>(constant_bits(operand, is_narrow ? elements : Number::f32));
  operand.kind = Operand::Kind::literal;
  operand.value = copies_low ? (bits & 0xffff) * 0x10001 : bits;
  return operand;
}

void add_pairs(Table& table);
void add_mixed(Table& table);
void add_dots(Table& table);

}  // namespace kbench::emulator::packed
