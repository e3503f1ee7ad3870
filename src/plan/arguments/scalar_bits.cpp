#include "scalar_bits.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kbench {
namespace {

// Rounds once, to nearest even: going through float would round twice on the way to 16 bits.
std::optional<std::uint64_t> float_bits(double value, int exponent_bits, int fraction_bits) {
  const std::uint64_t sign = std::uint64_t{std::signbit(value)} << (exponent_bits + fraction_bits);
  const std::uint64_t infinity = ((std::uint64_t{1} << exponent_bits) - 1) << fraction_bits;
  if (std::isnan(value)) return infinity | (std::uint64_t{1} << (fraction_bits - 1));
  if (std::isinf(value)) return sign | infinity;
  if (value == 0) return sign;

  const int lowest_exponent = 2 - (1 << (exponent_bits - 1));
  const int exponent = std::max(std::ilogb(value), lowest_exponent);
  const auto significand = static_cast<std::uint64_t>(
      std::nearbyint(std::ldexp(std::fabs(value), fraction_bits - exponent)));
  // A normal number's leading one carries into the exponent, and so does rounding up.
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent - lowest_exponent) << fraction_bits) + significand;
  return bits < infinity ? std::optional(sign | bits) : std::nullopt;
}

std::optional<std::uint64_t> integer_bits(const Value& value, DType type) {
  const std::optional<std::int64_t> whole = whole_number(value);
  const bool is_signed =
      type == DType::int8 || type == DType::int16 || type == DType::int32 || type == DType::int64;
  if (!whole || (*whole < 0 && !is_signed)) return std::nullopt;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * size_of(type));
  const auto magnitude = static_cast<std::uint64_t>(*whole < 0 ? ~*whole : *whole);
  if (magnitude > (is_signed ? mask >> 1 : mask)) return std::nullopt;
  return static_cast<std::uint64_t>(*whole) & mask;
}

}  // namespace

std::optional<std::int64_t> whole_number(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
  const double real = std::get<double>(value);
  if (real != std::trunc(real) || real < -0x1p63 || real >= 0x1p63) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

std::optional<std::uint64_t> scalar_bits(const Value& value, DType type) {
  switch (type) {
    case DType::boolean:
      return is_true(value) ? 1 : 0;
    case DType::fp16:
      return float_bits(to_double(value), 5, 10);
    case DType::bf16:
      return float_bits(to_double(value), 8, 7);
    case DType::fp32:
      return float_bits(to_double(value), 8, 23);
    case DType::fp64:
      return std::bit_cast<std::uint64_t>(to_double(value));
    default:
      return integer_bits(value, type);
  }
}

}  // namespace kbench
