#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

// The 16-bit floating types, without branches so that loops over lanes become vector code.
namespace kbench::emulator {

// The neighbour whose last bit is 1, unless it is exact. Rounding that again is as good as once.
inline float rounded_to_odd(double value) {
  const auto nearest = static_cast<float>(value);
  const bool is_inexact = nearest < value || nearest > value;
  const bool went_outward = std::fabs(nearest) > std::fabs(value);
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(nearest) - went_outward) | is_inexact);
}

struct Half {
  std::uint16_t bits = 0;

  Half() = default;
  explicit Half(double value) : Half(rounded_to_odd(value)) {}
  explicit Half(float value) {
    const auto word = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t size = word & 0x7fffffff;
    const std::uint32_t normal = (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13;
    // At 0.5, a float's last place is a subnormal half's.
    const std::uint32_t subnormal =
        std::bit_cast<std::uint32_t>(std::bit_cast<float>(size) + 0.5F) - 0x3f000000;
    const std::uint32_t beyond = size > 0x7f800000 ? 0x7e00 | (size >> 13 & 0x3ff) : 0x7c00;
    const std::uint32_t finite = size < 0x38800000 ? subnormal : normal;
    bits =
        static_cast<std::uint16_t>((word >> 16 & 0x8000) | (size >= 0x47800000 ? beyond : finite));
  }

  operator float() const {
    const std::uint32_t size = bits & 0x7fff;
    const auto subnormal = std::bit_cast<std::uint32_t>(
        static_cast<float>(static_cast<std::int32_t>(size)) * 0x1p-24F);
    const std::uint32_t normal = (size << 13) + (size >= 0x7c00 ? 0x70000000 : 0x38000000);
    return std::bit_cast<float>((bits & 0x8000U) << 16 | (size < 0x400 ? subnormal : normal));
  }
};

struct BFloat16 {
  std::uint16_t bits = 0;

  BFloat16() = default;
  explicit BFloat16(double value) : BFloat16(rounded_to_odd(value)) {}
  explicit BFloat16(float value) {
    const auto word = std::bit_cast<std::uint32_t>(value);
    const bool is_nan = (word & 0x7fffffff) > 0x7f800000;
    bits = static_cast<std::uint16_t>(
        (is_nan ? word | 0x400000 : word + 0x7fff + (word >> 16 & 1)) >> 16);
  }

  operator float() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }
};

}  // namespace kbench::emulator
