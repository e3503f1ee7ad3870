#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "code/chip.h"
#include "lanes.h"

namespace kbench::emulator {

// A floating type of 8 bits or fewer.
struct NarrowFloat {
  enum class Specials : u8 {
    none,
    nan_for_minus_zero,  // FNUZ
    last_is_nan,
    ieee,
  };

  int exponent_bits;
  int mantissa_bits;
  int bias;
  Specials specials;

  [[nodiscard]] constexpr int bits() const { return 1 + exponent_bits + mantissa_bits; }
  [[nodiscard]] constexpr u32 sign_bit() const { return 1U << (bits() - 1); }
  // The code of the greatest finite value.
  [[nodiscard]] constexpr u32 largest() const {
    if (specials == Specials::ieee) return sign_bit() - 1 - (1U << mantissa_bits);
    return sign_bit() - (specials == Specials::last_is_nan ? 2 : 1);
  }

  // Ignores the bits above its own.
  [[nodiscard]] float decode(u32 code) const {
    const u32 size = code & (sign_bit() - 1);
    const bool is_negative = (code & sign_bit()) != 0;
    const bool is_infinite = specials == Specials::ieee && size == largest() + 1;
    if (is_infinite) return is_negative ? -HUGE_VALF : HUGE_VALF;
    if (size > largest() || (specials == Specials::nan_for_minus_zero && is_negative && size == 0))
      return -std::numeric_limits<float>::quiet_NaN();
    const u32 binade = std::max(size >> mantissa_bits, 1U) - 1;
    const auto unit = std::bit_cast<float>((binade + 128 - bias - mantissa_bits) << 23);
    const float value = static_cast<float>(size - (binade << mantissa_bits)) * unit;
    return is_negative ? -value : value;
  }

  // Rounds to nearest even, or else towards zero after adding `dither`, a fraction of the last
  // place. A finite value that is too large becomes the largest if it `saturates`, and otherwise
  // infinity or NaN. A type that has neither always gives its largest.
  [[nodiscard]] u32 encode(double value, bool saturates,
                           std::optional<double> dither = std::nullopt) const {
    const u32 sign = std::signbit(value) ? sign_bit() : 0;
    if (std::isnan(value) && specials == Specials::ieee) return sign | (sign_bit() - 1);
    if (!std::isfinite(value)) return beyond(sign);
    const auto exponent = static_cast<int>(std::bit_cast<u64>(std::fabs(value)) >> 52) - 1023;
    const int binade = std::max(exponent + bias, 1) - 1;
    const auto per_unit = static_cast<u64>(1022 + mantissa_bits + bias - binade) << 52;
    const double units = std::fabs(value) * std::bit_cast<double>(per_unit);
    const u32 size = (static_cast<u32>(binade) << mantissa_bits) +
                     static_cast<u32>(dither ? units + *dither : std::nearbyint(units));
    if (size > largest()) return saturates ? sign | largest() : beyond(sign);
    return size == 0 && specials == Specials::nan_for_minus_zero ? 0 : sign | size;
  }

 private:
  [[nodiscard]] constexpr u32 beyond(u32 sign) const {
    return sign | (specials == Specials::none ? largest() : largest() + 1);
  }
};

constexpr NarrowFloat kFp8{4, 3, 7, NarrowFloat::Specials::last_is_nan};
constexpr NarrowFloat kBf8{5, 2, 15, NarrowFloat::Specials::ieee};
constexpr NarrowFloat kFp8Fnuz{4, 3, 8, NarrowFloat::Specials::nan_for_minus_zero};
constexpr NarrowFloat kBf8Fnuz{5, 2, 16, NarrowFloat::Specials::nan_for_minus_zero};
constexpr NarrowFloat kFp6{2, 3, 1, NarrowFloat::Specials::none};
constexpr NarrowFloat kBf6{3, 2, 3, NarrowFloat::Specials::none};
constexpr NarrowFloat kFp4{2, 1, 1, NarrowFloat::Specials::none};

// What "fp8" and "bf8" mean in a mnemonic.
constexpr const NarrowFloat& fp8_of(Chip chip) { return chip == Chip::gfx942 ? kFp8Fnuz : kFp8; }
constexpr const NarrowFloat& bf8_of(Chip chip) { return chip == Chip::gfx942 ? kBf8Fnuz : kBf8; }

// A scale that is only an exponent, in the low byte.
inline double decode_e8m0(u32 code) {
  code &= 0xff;
  return code == 0xff ? std::numeric_limits<double>::quiet_NaN()
                      : std::bit_cast<double>(u64{code + 1023 - 127} << 52);
}

}  // namespace kbench::emulator
