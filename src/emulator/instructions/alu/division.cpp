// The steps that the compiler puts around Newton's method, to make a correctly rounded quotient.
#include "floats.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::division {

template <class Float>
constexpr Float kScale = sizeof(Float) == 4 ? 0x1p64 : 0x1p128;

// `value` is the numerator or the denominator. It is scaled so that no step overflows or meets a
// denormal. The flag says that only one of the two is, so that the quotient must be scaled back.
template <class Float>
Carried<Float> prescaled(Float value, Float denominator, Float numerator) {
  constexpr int kBias = Format<Float>::kBias;
  const int above = biased_exponent(numerator);
  const int below = biased_exponent(denominator);
  const bool quotient_is_huge = above - below >= (kBias + 1) * 3 / 4;
  const bool quotient_is_tiny = above - below <= 1 - kBias;
  const bool reciprocal_is_tiny = below >= 2 * kBias - 1;
  const bool residue_is_tiny = above <= (sizeof(Float) == 4 ? 23 : 53);
  const Float raised = value * kScale<Float>;
  const Float lowered = value / kScale<Float>;

  if (numerator == 0 || denominator == 0) return {std::numeric_limits<Float>::quiet_NaN(), true};
  if (quotient_is_huge) return {value == denominator ? raised : value, true};
  if (reciprocal_is_tiny && quotient_is_tiny) return {value == denominator ? lowered : value, true};
  if (reciprocal_is_tiny) return {lowered, false};
  if (quotient_is_tiny) return {value == numerator ? raised : value, true};
  return {below == 0 || residue_is_tiny ? raised : value, false};
}

// The last step, which undoes the scaling before it rounds.
template <class Float>
Float rescaled_fma(Float a, Float b, Float quotient, bool was_scaled) {
  const Float sum = std::fma(a, b, quotient);
  if (!was_scaled) return sum;
  if (biased_exponent(quotient) > Format<Float>::kBias) return sum * kScale<Float>;
  const Float result = sum / kScale<Float>;
  // Halfway between two denormals, what the first rounding lost decides.
  constexpr Float kHalfStep = std::numeric_limits<Float>::denorm_min() * kScale<Float> / 2;
  const Float lost = std::fma(a, b, quotient - sum);
  if (lost == 0 || std::fabs(sum - result * kScale<Float>) != kHalfStep) return result;
  return (sum + std::copysign(kHalfStep, lost)) / kScale<Float>;
}

template <class Float>
Float fixed_up(Float quotient, Float denominator, Float numerator) {
  using Fields = Format<Float>;
  if (is_nan(numerator)) return quieted(numerator);
  if (is_nan(denominator)) return quieted(denominator);
  const Word<Float> above = magnitude_bits(numerator);
  const Word<Float> below = magnitude_bits(denominator);
  if (above == below && (above == 0 || above == Fields::kInfinity)) {
    return from_word<Float>(Fields::kSign | Fields::kInfinity | Fields::kQuiet);
  }
  const Word<Float> sign = (to_word(numerator) ^ to_word(denominator)) & Fields::kSign;
  if (below == 0 || above == Fields::kInfinity) return from_word<Float>(sign | Fields::kInfinity);
  const bool underflows =
      biased_exponent(denominator) - biased_exponent(numerator) > Fields::kBias + Fields::kFraction;
  if (above == 0 || below == Fields::kInfinity || underflows) return from_word<Float>(sign);
  // Steps that overflowed have left a NaN.
  return from_word<Float>(sign | std::min(magnitude_bits(quotient), Fields::kInfinity));
}

template <class Float>
void add_type(Table& table) {
  const Formula* fixup =
      wide_formula_of([](Float q, Float d, Float n) { return fixed_up(q, d, n); });
  add(table, typed<Float>("v_div_fixup"), fixup, kKeepsHigh);
  if constexpr (std::is_same_v<Float, Half>) {
    add(table, "v_div_fixup_legacy_f16", fixup);
  } else {
    add(table, typed<Float>("v_div_scale"),
        wide_formula_of([](Float value, Float d, Float n) { return prescaled(value, d, n); }));
    add(table, typed<Float>("v_div_fmas"),
        wide_formula_of([](Float a, Float b, Float quotient, bool was_scaled) {
          return rescaled_fma(a, b, quotient, was_scaled);
        }),
        kReadsVcc);
  }
}

}  // namespace kbench::emulator::alu::division

void kbench::emulator::alu::add_division(Table& table) {
  division::add_type<Half>(table);
  division::add_type<float>(table);
  division::add_type<double>(table);
}
