#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "code/table.h"
#include "half.h"
#include "wave.h"

// Instructions that work on each lane alone. A row is a lambda, whose types say how operands are
// read and written:
//
//   add(table, "v_sub_f32", [](float a, float b) { return a - b; });
//
// The types are u16, i16, Half, BFloat16, u32, i32, float, u64, i64, double, and bool for a lane's
// bit of a mask. The result may also be a Carried. One driver does all else for every row: EXEC,
// constants, neg and abs, op_sel, SDWA, DPP, clamp and omod, and MODE's rounding and denormals.
namespace kbench::emulator {

// A result, and a bit of the mask that the next operand names.
template <class Value>
struct Carried {
  Value value;
  bool carry;
};

constexpr int kMostSources = 4;

struct Formula {
  // Arrays of lanes: u64 for 64-bit types, and u32 for the rest. A `bool` result is in `flags`.
  struct Arrays {
    std::array<const void*, kMostSources> sources;
    void* result;
    u8* flags;
    int lanes;  // 32 or 64.
  };
  void (*loop)(const Arrays&);
  Number result;
  bool carries;
  int arity;
  std::array<Number, kMostSources> sources;
};

// What a row may add, joined with |.
enum Quirk : u8 {
  kAccumulates = 1,  // The result's register is the last source too, as in v_fmac_f32.
  kReadsVcc = 2,     // VCC is the last source, unless the text names one.
  kWritesExec = 4,   // A comparison's mask goes to EXEC, and on CDNA to its operand as well.
  kKeepsHigh = 8,    // On CDNA too, a 16-bit result leaves the register's other half alone.
  kFloatSigns = 16,  // neg and abs apply to the top bit of an integer source, as in v_cndmask_b32.
  kClampedRow = 32,  // With `clamp`, the row "MNEMONIC:clamp" is used. Floats need no such row.
};

void run_lanewise(Wave& wave, const Instruction& instruction);
// For a `prepare` that first reads modifiers of its own. `detail` must hold the quirks.
void prepare_lanewise(Instruction& instruction, Syntax& syntax, const Isa& isa);

template <class Type>
constexpr Number number_of() {
  using Types = std::tuple<u16, i16, Half, BFloat16, u32, i32, float, u64, i64, double, bool>;
  return []<std::size_t... I>(std::index_sequence<I...>) {
    static_assert((std::is_same_v<Type, std::tuple_element_t<I, Types>> || ...));
    return static_cast<Number>(((std::is_same_v<Type, std::tuple_element_t<I, Types>> * I) + ...));
  }
  (std::make_index_sequence<std::tuple_size_v<Types>>());
}

template <class Type>
using Word = std::conditional_t<sizeof(Type) == 8, u64, u32>;

template <class Type>
Type from_word(Word<Type> word) {
  if constexpr (std::is_same_v<Type, bool>) {
    return word != 0;
  } else if constexpr (std::is_class_v<Type>) {
    Type value;
    value.bits = static_cast<u16>(word);
    return value;
  } else if constexpr (sizeof(Type) == 2) {
    return static_cast<Type>(word);
  } else {
    return std::bit_cast<Type>(word);
  }
}

template <class Type>
Word<Type> to_word(Type value) {
  if constexpr (std::is_class_v<Type>) {
    return value.bits;
  } else if constexpr (sizeof(Type) == 2) {
    return static_cast<u16>(value);
  } else {
    return std::bit_cast<Word<Type>>(value);
  }
}

template <class Row, class Call = decltype(&Row::operator())>
struct Lanewise;

template <class Row, class Result, class... Sources>
struct Lanewise<Row, Result (Row::*)(Sources...) const> {
  static constexpr bool kCarries = requires(Result result) { result.carry; };
  template <class Type>
  static Type value_in(Carried<Type>);
  template <class Type>
  static Type value_in(Type);
  using Value = decltype(value_in(std::declval<Result>()));

  static void over(int lanes, Word<Value>* __restrict values, u8* __restrict flags,
                   const Word<Sources>* __restrict... sources) {
    // A count that is plainly a multiple of 32 needs no scalar remainder.
    for (int lane = 0; lane < (lanes & ~31); ++lane) {
      // Not const, or GCC keeps a Carried in memory and the loop stays scalar.
      Result result = Row{}(from_word<Sources>(sources[lane])...);
      if constexpr (kCarries) {
        values[lane] = to_word(result.value);
        flags[lane] = result.carry;
      } else if constexpr (std::is_same_v<Result, bool>) {
        flags[lane] = result;
      } else {
        values[lane] = to_word(result);
      }
    }
  }

  static void loop(const Formula::Arrays& arrays) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      over(arrays.lanes, static_cast<Word<Value>*>(arrays.result), arrays.flags,
           static_cast<const Word<Sources>*>(arrays.sources[I])...);
    }
    (std::index_sequence_for<Sources...>());
  }

  template <void (*Loop)(const Formula::Arrays&)>
  static constexpr Formula kFormula{
      Loop, number_of<Value>(), kCarries, sizeof...(Sources), {number_of<Sources>()...}};
};

template <class Row>
const Formula* formula_of(Row) {
  return &Lanewise<Row>::template kFormula<Lanewise<Row>::loop>;
}

// With kWide: for a row that calls std::fma, floor, trunc or rint, or is very common.
template <class Row>
const Formula* wide_formula_of(Row) {
  return &Lanewise<Row>::template kFormula<kWide<Lanewise<Row>::loop>>;
}

inline void add(Table& table, std::string_view names, const Formula* formula, int quirks = 0) {
  table.add(names, {run_lanewise, prepare_lanewise, quirks, formula});
}

template <class Row>
requires std::is_class_v<Row>
void add(Table& table, std::string_view names, Row row, int quirks = 0) {
  add(table, names, formula_of(row), quirks);
}

}  // namespace kbench::emulator
