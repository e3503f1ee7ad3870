// The steps that the compiler puts around Newton's method, to make a correctly rounded quotient.
#include <algorithm>

#include "floats.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::division {

template <class Float>
constexpr Float kScale = sizeof(Float) == 4 ? 0x1p64 : 0x1p128;

template <class Float>
constexpr Word<Float> kDefaultNan =
    Format<Float>::kSign | Format<Float>::kInfinity | Format<Float>::kQuiet;

// `value` is the numerator or the denominator. It is scaled so that no step overflows or meets a
// denormal. The flag says that only one of the two is, so that the quotient must be scaled back.
template <class Float>
Carried<Float> prescaled(Float value, Float denominator, Float numerator) {
  using Bits = Word<Float>;
  constexpr int kBias = Format<Float>::kBias;
  const int above = biased_exponent(numerator);
  const int below = biased_exponent(denominator);
  const Bits has_zero =
      mask_if<Float>(std::min(magnitude_bits(numerator), magnitude_bits(denominator)) == 0);
  const Bits huge_quotient = mask_if<Float>(above - below >= (kBias + 1) * 3 / 4);
  const Bits tiny_quotient = mask_if<Float>(above - below <= 1 - kBias);
  const Bits tiny_reciprocal = mask_if<Float>(below >= 2 * kBias - 1);
  const Bits tiny_residue = mask_if<Float>(above <= (sizeof(Float) == 4 ? 23 : 53));
  const Bits is_denominator = mask_if<Float>(value == denominator);
  const Bits is_numerator = mask_if<Float>(value == numerator);

  const Bits only_one = huge_quotient | tiny_quotient;
  const Bits lowers = tiny_reciprocal & (is_denominator | ~tiny_quotient);
  const Bits raises = (huge_quotient & is_denominator) |
                      (tiny_quotient & is_numerator & ~tiny_reciprocal) |
                      (~only_one & (tiny_residue | mask_if<Float>(below == 0)));
  const Bits factor = chosen(raises, to_word(kScale<Float>),
                             chosen(lowers, to_word(1 / kScale<Float>), to_word(Float{1})));
  const Bits scaled =
      chosen(has_zero, kDefaultNan<Float>, to_word(value * from_word<Float>(factor)));
  return {from_word<Float>(scaled), (only_one | has_zero) != 0};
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
  using Bits = Word<Float>;
  const Bits above = magnitude_bits(numerator);
  const Bits below = magnitude_bits(denominator);
  const Bits is_infinite = mask_if<Float>(below == 0) | mask_if<Float>(above == Fields::kInfinity);
  const Bits is_zero = mask_if<Float>(above == 0) | mask_if<Float>(below == Fields::kInfinity);
  const Bits underflows = mask_if<Float>(biased_exponent(denominator) - biased_exponent(numerator) >
                                         Fields::kBias + Fields::kFraction);
  // Steps that overflowed have left a NaN.
  Bits result =
      std::min(magnitude_bits(quotient), Bits{Fields::kInfinity}) & ~(is_zero | underflows);
  result = chosen(is_infinite, Fields::kInfinity, result);
  result |= (to_word(numerator) ^ to_word(denominator)) & Fields::kSign;
  result = chosen(is_infinite & is_zero, kDefaultNan<Float>, result);
  result = chosen(mask_if<Float>(is_nan(denominator)), to_word(quieted(denominator)), result);
  result = chosen(mask_if<Float>(is_nan(numerator)), to_word(quieted(numerator)), result);
  return from_word<Float>(result);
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
