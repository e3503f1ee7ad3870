#include "evaluator/numbers.h"

#include <cmath>
#include <compare>
#include <limits>

namespace kbench::python {
namespace {

constexpr Int kLargestInt = std::numeric_limits<Int>::max();

[[noreturn]] void refuse_overflow() {
  refuse("this integer needs more than 128 bits: compute with a float");
}

// The range is kept symmetric, so that negation and division cannot overflow.
Int checked(bool overflowed, const Int& result) {
  if (overflowed || result < -kLargestInt) refuse_overflow();
  return result;
}

Int product_of(Int a, Int b) {
  Int result = 0;
  const bool overflowed = __builtin_mul_overflow(a, b, &result);
  return checked(overflowed, result);
}

Int sum_of(Int a, Int b) {
  Int result = 0;
  const bool overflowed = __builtin_add_overflow(a, b, &result);
  return checked(overflowed, result);
}

Int whole_power(Int base, Int exponent) {
  Int result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = product_of(result, base);
    if (exponent > 1) base = product_of(base, base);
  }
  return result;
}

// Rounded once, even where the operands are too long for a double.
double exact_quotient(Int a, Int b) {
  __extension__ using Unsigned = unsigned __int128;
  const Unsigned divisor = b < 0 ? -b : b;
  Unsigned rest = a < 0 ? -a : a;
  Unsigned quotient = rest / divisor;
  rest %= divisor;
  int exponent = 0;
  for (; rest != 0 && quotient >> 60 == 0; --exponent) {
    quotient = 2 * quotient + 2 * rest / divisor;
    rest = 2 * rest % divisor;
  }
  const double size = std::ldexp(static_cast<double>(quotient | (rest != 0 ? 1 : 0)), exponent);
  return (a < 0) != (b < 0) ? -size : size;
}

double real_power(double base, double exponent) {
  const double result = std::pow(base, exponent);
  if (std::isfinite(result) || !std::isfinite(base) || !std::isfinite(exponent)) return result;
  refuse(std::isnan(result) ? "a negative number to a fractional power is not real"
                            : "this power is too large for a float, or divides by zero");
}

Int shifted(Op op, Int a, Int count) {
  if (count < 0) refuse("negative shift count");
  if (op == Op::shift_right) return a >> static_cast<int>(std::min<Int>(count, 127));
  return a == 0 ? 0 : product_of(a, whole_power(2, count));
}

std::optional<Object> apply_to_ints(Op op, Int a, Int b) {
  const auto rounds_up = [&] { return a % b != 0 && (a < 0) != (b < 0); };
  // clang-format off
  switch (op) {
    case Op::bit_or: return a | b;
    case Op::bit_xor: return checked(false, a ^ b);
    case Op::bit_and: return checked(false, a & b);
    case Op::shift_left:
    case Op::shift_right: return shifted(op, a, b);
    case Op::add: return sum_of(a, b);
    case Op::subtract: return sum_of(a, -b);
    case Op::multiply: return product_of(a, b);
    case Op::divide: return exact_quotient(a, b);
    case Op::floor_divide: return a / b - (rounds_up() ? 1 : 0);
    case Op::remainder: return a % b + (rounds_up() ? b : 0);
    case Op::power:
      if (b >= 0) return whole_power(a, b);
      return real_power(static_cast<double>(a), static_cast<double>(b));
    default: return std::nullopt;
  }
  // clang-format on
}

double real_remainder(double a, double b) {
  const double rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

// It agrees with the remainder, which floor(a / b) does not: 1 // 0.1 is 9.
double real_floor_quotient(double a, double b) {
  const double rest = std::fmod(a, b);
  const double quotient = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
  if (quotient == 0) return std::copysign(0.0, a / b);
  const double below = std::floor(quotient);
  return quotient - below > 0.5 ? below + 1 : below;
}

template <class T>
std::optional<Object> apply_to_field(Op op, T a, T b) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::multiply) return a * b;
  if (op == Op::divide) return a / b;
  return std::nullopt;
}

std::optional<Object> apply_to_reals(Op op, double a, double b) {
  if (op == Op::floor_divide) return real_floor_quotient(a, b);
  if (op == Op::remainder) return real_remainder(a, b);
  if (op == Op::power) return real_power(a, b);
  return apply_to_field(op, a, b);
}

std::optional<Object> apply_to_complex(Op op, const Object& left, const Object& right) {
  const auto widened = [](const Object& number) {
    return number.is<Complex>() ? *number.as<Complex>() : Complex(to_real(number));
  };
  if (op == Op::equal || op == Op::not_equal) {
    return (widened(left) == widened(right)) == (op == Op::equal);
  }
  return apply_to_field(op, widened(left), widened(right));
}

// Exact, also between a float and an integer that no float holds.
std::partial_ordering order_of(const Object& left, const Object& right) {
  const std::partial_ordering rounded = to_real(left) <=> to_real(right);
  if (std::is_neq(rounded) || (left.is<double>() && right.is<double>())) return rounded;
  const auto whole = [](const Object& number) {
    return number.is<double>() ? truncated(to_real(number)) : to_index(number);
  };
  return whole(left) <=> whole(right);
}

bool satisfies(Op op, std::partial_ordering order) {
  if (op == Op::less) return std::is_lt(order);
  if (op == Op::less_equal) return std::is_lteq(order);
  if (op == Op::greater) return std::is_gt(order);
  if (op == Op::greater_equal) return std::is_gteq(order);
  return std::is_eq(order) == (op == Op::equal);
}

}  // namespace

Object apply_to_numbers(Op op, const Object& left, const Object& right) {
  if (op >= Op::divide && op <= Op::remainder && !is_true(right)) refuse("division by zero");
  std::optional<Object> result;
  if (left.is<Complex>() || right.is<Complex>()) {
    result = apply_to_complex(op, left, right);
  } else if (op >= Op::less) {
    result = satisfies(op, order_of(left, right));
  } else if (left.is<double>() || right.is<double>()) {
    result = apply_to_reals(op, to_real(left), to_real(right));
  } else {
    result = apply_to_ints(op, to_index(left), to_index(right));
  }
  if (!result) refuse_operands(op, left, right);
  if (op <= Op::bit_and && left.is<bool>() && right.is<bool>()) return is_true(*result);
  return std::move(*result);
}

Int truncated(double real) {
  if (!std::isfinite(real)) refuse("infinity and NaN cannot be converted to an integer");
  if (std::abs(real) >= 0x1p127) refuse_overflow();
  return static_cast<Int>(real);
}

void refuse_operands(Op op, const Object& left, const Object& right) {
  refuse("'" + std::string(syntax_of(op).symbol) + "' is not supported between " + type_name(left) +
         " and " + type_name(right));
}

}  // namespace kbench::python
