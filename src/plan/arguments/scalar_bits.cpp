#include "scalar_bits.h"

#include <cmath>

namespace kbench {
namespace {

std::optional<std::uint64_t> integer_bits(const Value& value, DType type) {
  const std::optional<std::int64_t> whole = whole_number(value);
  const bool is_signed = is_signed_integer(type);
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
  if (type == DType::boolean) return is_true(value) ? 1 : 0;
  return is_floating(type) ? encode_floating(type, to_double(value)) : integer_bits(value, type);
}

}  // namespace kbench
