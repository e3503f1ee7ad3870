// Minima, maxima and medians of floats.
#include "floats.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::extremes {

// Which NaNs win over a number in a minimum or maximum.
enum class Nans : u8 {
  signalling,  // v_min_f32 in IEEE mode, before gfx12.
  none,        // v_min_num_f32
  all,         // v_minimum_f32
};

// -0 is less than +0.
template <Nans Winning, bool IsMaximum, class Float>
Float extreme(Float a, Float b) {
  const Word<Float> first = to_word(a);
  const Word<Float> second = to_word(b);
  const auto rank = [](Word<Float> word) {
    constexpr Word<Float> kSign = Format<Float>::kSign;
    return word ^ ((word & kSign) != 0 ? kSign | (kSign - 1) : kSign);
  };
  const auto wins = [](Float value) {
    return Winning == Nans::all ? is_nan(value)
                                : Winning == Nans::signalling && is_signalling(value);
  };
  Word<Float> result = (rank(first) > rank(second)) == IsMaximum ? first : second;
  result = is_nan(a) ? second : result;
  result = is_nan(b) ? first : result;
  result = wins(b) ? second : result;
  result = wins(a) ? first : result;
  return from_word<Float>(result | (is_nan(from_word<Float>(result)) ? Format<Float>::kQuiet : 0));
}

template <Nans Winning, class Float>
Float least(Float a, Float b) {
  return extreme<Winning, false>(a, b);
}

template <Nans Winning, class Float>
Float greatest(Float a, Float b) {
  return extreme<Winning, true>(a, b);
}

template <Nans N, class Float>
Float median(Float a, Float b, Float c) {
  const Float low = least<N>(a, b);
  const Float lowest = least<N>(low, c);
  const Float middle = greatest<N>(low, least<N>(greatest<N>(a, b), c));
  const auto largest = std::max(std::max(magnitude_bits(a), magnitude_bits(b)), magnitude_bits(c));
  return largest > Format<Float>::kInfinity ? lowest : middle;
}

// Only floats are common enough to be worth a second copy of each loop.
template <class Float, class Row>
const Formula* formula_for(Row row) {
  if constexpr (std::is_same_v<Float, float>) {
    return wide_formula_of(row);
  } else {
    return formula_of(row);
  }
}

template <Nans N, class Float>
void add_rule(Table& table, const std::string& min, const std::string& max, const char* ending) {
  const auto add_named = [&](const std::string& name, const Formula* formula) {
    add(table, typed<Float>("v_" + name + ending), formula, formula->arity == 3 ? kKeepsHigh : 0);
  };
  add_named(min, formula_for<Float>([](Float a, Float b) { return least<N>(a, b); }));
  add_named(max, formula_for<Float>([](Float a, Float b) { return greatest<N>(a, b); }));
  if constexpr (!std::is_same_v<Float, double>) {
    add_named(min + "3", formula_for<Float>([](Float a, Float b, Float c) {
                return least<N>(least<N>(a, b), c);
              }));
    add_named(max + "3", formula_for<Float>([](Float a, Float b, Float c) {
                return greatest<N>(greatest<N>(a, b), c);
              }));
    add_named(min + max, formula_for<Float>([](Float a, Float b, Float c) {
                return greatest<N>(least<N>(a, b), c);
              }));
    add_named(max + min, formula_for<Float>([](Float a, Float b, Float c) {
                return least<N>(greatest<N>(a, b), c);
              }));
    if constexpr (N != Nans::all) {
      add_named("med3",
                formula_for<Float>([](Float a, Float b, Float c) { return median<N>(a, b, c); }));
    }
  }
}

template <class Float>
void add_type(Table& table) {
  add_rule<Nans::signalling, Float>(table, "min", "max", "");
  add_rule<Nans::none, Float>(table, "min", "max", "_num");
  add_rule<Nans::all, Float>(table, "minimum", "maximum", "");
}

}  // namespace kbench::emulator::alu::extremes

void kbench::emulator::alu::add_extremes(Table& table) {
  extremes::add_type<Half>(table);
  extremes::add_type<float>(table);
  extremes::add_type<double>(table);
}
