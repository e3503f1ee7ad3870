// v_fma_mix: each source is a float, or by op_sel_hi a half.

#include "packed.h"

namespace kbench::emulator::packed {
namespace mixed {

template <class Result, unsigned Halves>
struct Fma {
  template <int N>
  using Source = std::conditional_t<(Halves >> N & 1) != 0, Half, float>;

  Result operator()(Source<0> a, Source<1> b, Source<2> c) const {
    if constexpr (std::is_same_v<Result, float>) {
      return std::fma(float{a}, float{b}, float{c});
    } else {
      // It is not rounded to a float on the way.
      return Half(double{a} * double{b} + double{c});
    }
  }
};

template <class Result, unsigned... Halves>
const Formula* formula_for(unsigned halves, std::integer_sequence<unsigned, Halves...>) {
  return std::array{wide_formula_of(Fma<Result, Halves>{})...}.at(halves);
}

void prepare(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  constexpr std::make_integer_sequence<unsigned, 8> kEveryMix;
  const unsigned halves = syntax.bits("op_sel_hi").value_or(0) & 7;
  const unsigned upper = syntax.bits("op_sel").value_or(0) & halves;
  for (int source = 0; source < 3; ++source) {
    if ((upper >> source & 1) == 0) continue;
    Operand& operand = instruction.operands[source + 1];
    operand = as_pair(operand, Number::f16);
    if (operand.is_constant()) {
      operand.value >>= 16;
    } else {
      operand.part = Operand::Part::word1;
    }
  }
  const auto part = static_cast<Operand::Part>(instruction.detail);
  instruction.operands[0].part = part;
  instruction.formula = part == Operand::Part::whole ? formula_for<float>(halves, kEveryMix)
                                                     : formula_for<Half>(halves, kEveryMix);
  instruction.detail = kKeepsHigh;
  prepare_lanewise(instruction, syntax, isa);
}

}  // namespace mixed

void add_mixed(Table& table) {
  const auto add_row = [&](std::string_view name, Operand::Part result) {
    table.add(name, {run_lanewise, mixed::prepare, static_cast<i64>(result)});
  };
  add_row("v_fma_mix_f32", Operand::Part::whole);
  add_row("v_fma_mixlo_f16", Operand::Part::word0);
  add_row("v_fma_mixhi_f16", Operand::Part::word1);
}

}  // namespace kbench::emulator::packed
