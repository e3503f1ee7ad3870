#pragma once

#include "wave/lanewise.h"

namespace kbench::emulator::packed {

constexpr Operand literal(u32 bits) { return {.kind = Operand::Kind::literal, .value = bits}; }

// Selectors as the bits of a constant source. Those of each later source are one place higher.
constexpr u32 kLowFromUpper = 1 << 10, kHighFromUpper = 1 << 13;
constexpr u32 kLowNegated = 1 << 16, kHighNegated = 1 << 19;

inline u32 arranged(u32 pair, u32 control) {
  const u32 low = (control & kLowFromUpper) != 0 ? pair >> 16 : pair & 0xffff;
  const u32 high = (control & kHighFromUpper) != 0 ? pair & 0xffff0000 : pair << 16;
  return (low | high) ^ (control & kLowNegated) >> 1 ^ (control & kHighNegated) << 12;
}

// The modifiers of a packed instruction, each with a bit for each source.
struct Selectors {
  explicit Selectors(Syntax& syntax)
      : upper{syntax.bits("op_sel").value_or(0), syntax.bits("op_sel_hi").value_or(~0U)},
        negated{syntax.bits("neg_lo").value_or(0), syntax.bits("neg_hi").value_or(0)} {}

  [[nodiscard]] u32 control() const {
    return (upper[0] & 7) * kLowFromUpper | (upper[1] & 7) * kHighFromUpper |
           (negated[0] & 7) * kLowNegated | (negated[1] & 7) * kHighNegated;
  }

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

// Does a plain instruction on both halves at once, with Selectors::control() as its last source.
// Null unless that is faster here.
const Formula* formula_for_both(std::string_view plain);

void add_pairs(Table& table);
void add_mixed(Table& table);
void add_dots(Table& table);

}  // namespace kbench::emulator::packed
