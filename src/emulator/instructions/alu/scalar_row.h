#pragma once

#include "bits.h"
#include "wave/lanewise.h"

// A scalar row is a lambda, like a lanewise one. Its `bool` is SCC: as its last source, as its
// result, or in a Carried.
namespace kbench::emulator::alu {

enum ScalarQuirk : u8 {
  kUpdates = 1,        // The result's register is the first source too.
  kSignedShort = 2,    // The last operand is a constant of 16 bits with a sign.
  kTakesConstant = 4,  // The last source comes from the row.
};

constexpr i64 with_constant(i64 value) { return value << kQuirkBits | kTakesConstant; }

// Throws Unsupported for a vector register, or an operand with a modifier.
void require_scalars(const Instruction& instruction);
void prepare_scalar(Instruction& instruction, Syntax& syntax, const Isa& isa);

template <class Row, class Call = decltype(&Row::operator())>
struct ScalarRow;

template <class Row, class Result, class... Sources>
struct ScalarRow<Row, Result (Row::*)(Sources...) const> {
  static constexpr int kResults = std::is_same_v<Result, bool> ? 0 : 1;

  template <class Type>
  static Type read(const Wave& wave, const Operand& operand) {
    if constexpr (std::is_same_v<Type, bool>) {
      return wave.scc;
    } else {
      return from_word<Type>(static_cast<Word<Type>>(wave.scalar(operand, number_of<Type>())));
    }
  }

  static void execute(Wave& wave, const Instruction& instruction) {
    const Result result = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Row{}(read<Sources>(wave, instruction.operands[kResults + I])...);
    }
    (std::index_sequence_for<Sources...>());
    if constexpr (kResults == 0) {
      wave.scc = result;
    } else if constexpr (std::is_class_v<Result>) {
      wave.set_scalar(instruction.operands[0], to_word(result.value));
      wave.scc = result.carry;
    } else {
      wave.set_scalar(instruction.operands[0], to_word(result));
    }
  }
};

template <class Row>
void add_row(Table& table, std::string_view names, Row, i64 detail = 0) {
  table.add(names, {ScalarRow<Row>::execute, prepare_scalar, detail});
}

}  // namespace kbench::emulator::alu
