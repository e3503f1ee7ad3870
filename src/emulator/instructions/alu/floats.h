#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "wave/lanewise.h"

// The fields of Half, float and double, so that one row serves all three.
namespace kbench::emulator::alu {

// What the host computes in. A float has enough bits that rounding it to a Half does no harm.
template <class Float>
using Host = std::conditional_t<std::is_same_v<Float, double>, double, float>;

template <class Float>
struct Format {
  static constexpr int kFraction = sizeof(Float) == 2 ? 10 : sizeof(Float) == 4 ? 23 : 52;
  static constexpr Word<Float> kSign = Word<Float>{1} << (sizeof(Float) * 8 - 1);
  static constexpr Word<Float> kLeastNormal = Word<Float>{1} << kFraction;
  static constexpr Word<Float> kInfinity = kSign - kLeastNormal;
  static constexpr Word<Float> kQuiet = kLeastNormal / 2;
  static constexpr int kBias = static_cast<int>(kInfinity >> kFraction) / 2;
};

template <class Float>
Word<Float> magnitude_bits(Float value) {
  return to_word(value) & (Format<Float>::kSign - 1);
}

template <class Float>
int biased_exponent(Float value) {
  return static_cast<int>(magnitude_bits(value) >> Format<Float>::kFraction);
}

template <class Float>
bool is_nan(Float value) {
  return magnitude_bits(value) > Format<Float>::kInfinity;
}

template <class Float>
bool is_signalling(Float value) {
  return is_nan(value) &&
         magnitude_bits(value) < (Format<Float>::kInfinity | Format<Float>::kQuiet);
}

template <class Float>
Float quieted(Float nan) {
  return from_word<Float>(to_word(nan) | Format<Float>::kQuiet);
}

// Conditions are kept as masks where many of them would otherwise become branches in a loop.
template <class Float>
Word<Float> mask_if(bool condition) {
  return Word<Float>{0} - condition;
}

template <class Bits>
Bits chosen(Bits mask, Bits if_set, Bits if_clear) {
  return (mask & if_set) | (~mask & if_clear);
}

// A denormal becomes a zero of its sign.
template <class Float>
Float flushed(Float value) {
  const Word<Float> word = to_word(value);
  return from_word<Float>(biased_exponent(value) == 0 ? word & Format<Float>::kSign : word);
}

}  // namespace kbench::emulator::alu
