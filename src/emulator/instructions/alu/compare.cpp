// v_cmp and v_cmpx. One formula serves all of a type's comparisons: its last source says which.
#include <span>

#include "bits.h"
#include "floats.h"
#include "names.h"
#include "relations.h"

namespace kbench::emulator::alu::compare {

void prepare(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  instruction.append(constant(instruction.detail >> kQuirkBits));
  instruction.detail &= (1 << kQuirkBits) - 1;
  prepare_lanewise(instruction, syntax, isa);
}

void add_comparisons(Table& table, std::span<const std::string_view> comparisons,
                     std::string_view type, const Formula* formula) {
  for (i64 relations = 0; relations < std::ssize(comparisons); ++relations) {
    const bool is_tru = relations == 15 && !is_rdna(table.chip);
    const std::string name = std::string(is_tru ? "tru" : comparisons[relations]).append(type);
    const i64 detail = relations << kQuirkBits;
    table.add("v_cmp_" + name, {run_lanewise, prepare, detail, formula});
    table.add("v_cmpx_" + name, {run_lanewise, prepare, detail | kWritesExec, formula});
  }
}

template <class Type>
void add_integers(Table& table) {
  add_comparisons(table, kIntegerComparisons, typed<Type>(""),
                  wide_formula_of([](Type a, Type b, u32 which) { return holds(a, b, which); }));
}

// Two NaNs come first, and then the numbers from -infinity to +infinity.
template <class Float>
u32 class_of(Float value) {
  const Word<Float> size = magnitude_bits(value);
  const u32 rank = (size > 0 ? 1 : 0) + (size >= Format<Float>::kLeastNormal ? 1 : 0) +
                   (size >= Format<Float>::kInfinity ? 1 : 0);
  const u32 of_number = size == to_word(value) ? 6 + rank : 5 - rank;
  const u32 of_nan = is_signalling(value) ? 0 : 1;
  return is_nan(value) ? of_nan : of_number;
}

void prepare_class(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  prepare_lanewise(instruction, syntax, isa);
  // Its bits are those of a double, whose literal is the high half.
  Operand& value = instruction.operands[1];
  if (instruction.formula->sources[0] == Number::u64 && value.is_constant()) {
    value.value = constant_bits(value, Number::f64);
    value.kind = Operand::Kind::integer;
  }
}

template <class Float>
void add_floats(Table& table) {
  add_comparisons(
      table, kFloatComparisons, typed<Float>(""),
      wide_formula_of([](Float a, Float b, u32 which) { return holds<Host<Float>>(a, b, which); }));
  // The value is read as bits, because MODE flushes no denormal here.
  using Bits = std::conditional_t<sizeof(Float) == 2, u16, Word<Float>>;
  using Classes = std::conditional_t<sizeof(Float) == 2, u16, u32>;
  const Formula* is_in_class = wide_formula_of(
      [](Bits a, Classes classes) { return (classes >> class_of(from_word<Float>(a)) & 1) != 0; });
  table.add(typed<Float>("v_cmp_class"), {run_lanewise, prepare_class, kFloatSigns, is_in_class});
  table.add(typed<Float>("v_cmpx_class"),
            {run_lanewise, prepare_class, kFloatSigns | kWritesExec, is_in_class});
}

}  // namespace kbench::emulator::alu::compare

void kbench::emulator::add_compare(Table& table) {
  alu::compare::add_integers<u16>(table);
  alu::compare::add_integers<i16>(table);
  alu::compare::add_integers<u32>(table);
  alu::compare::add_integers<i32>(table);
  alu::compare::add_integers<u64>(table);
  alu::compare::add_integers<i64>(table);
  alu::compare::add_floats<Half>(table);
  alu::compare::add_floats<float>(table);
  alu::compare::add_floats<double>(table);
}
