#include "expression/arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace kbench::expression {
namespace {

constexpr double kInt64End = 0x1p63;

Value truth(bool condition) { return std::int64_t{condition}; }

template <class Number>
std::optional<Value> compare(std::string_view op, Number a, Number b) {
  if (op == "==") return truth(a == b);
  if (op == "!=") return truth(a != b);
  if (op == "<") return truth(a < b);
  if (op == "<=") return truth(a <= b);
  if (op == ">") return truth(a > b);
  if (op == ">=") return truth(a >= b);
  return std::nullopt;
}

std::int64_t whole_binary(std::string_view op, std::int64_t a, std::int64_t b) {
  if (op == "&") return a & b;
  if (op == "|") return a | b;
  if (op == "^") return a ^ b;
  if ((op == "<<" || op == ">>") && (b < 0 || b > 63)) {
    throw InputError(fmt::format("cannot shift by {} bits", b));
  }
  if (op == ">>") return a >> b;
  if (op == "%") return b == -1 ? 0 : a % b;
  if (op == "/" && b != -1) return a / b;
  std::int64_t result = 0;
  const bool overflow = op == "+"    ? __builtin_add_overflow(a, b, &result)
                        : op == "-"  ? __builtin_sub_overflow(a, b, &result)
                        : op == "<<" ? __builtin_mul_overflow(a, std::uint64_t{1} << b, &result)
                                     : __builtin_mul_overflow(a, b, &result);  // Also a / -1.
  if (overflow) throw InputError(fmt::format("{} {} {} overflows 64 bits", a, op, b));
  return result;
}

double real_binary(std::string_view op, double a, double b) {
  if (op != "+" && op != "-" && op != "*" && op != "/") {
    throw InputError(fmt::format("'{}' needs integers, not real numbers", op));
  }
  const double result = op == "+" ? a + b : op == "-" ? a - b : op == "*" ? a * b : a / b;
  if (!std::isfinite(result) && std::isfinite(a) && std::isfinite(b)) {
    throw InputError(fmt::format("{} {} {} overflows", a, op, b));
  }
  return result;
}

[[noreturn]] void throw_misfit(double value, DType type) {
  throw InputError(fmt::format("{} does not fit in {}", value, cpp_name(type)));
}

// To nearest, ties to even, with the type's subnormals.
double round_to(DType type, double value) {
  if (!std::isfinite(value)) return value;
  const std::optional<std::uint64_t> bits = encode_floating(type, value);
  if (!bits) throw_misfit(value, type);
  return decode_element(type, *bits);
}

std::int64_t wrap_to(DType type, std::int64_t value) {
  const auto spare_bits = 64 - 8 * size_of(type);
  const std::uint64_t high = static_cast<std::uint64_t>(value) << spare_bits;
  return is_signed_integer(type) ? static_cast<std::int64_t>(high) >> spare_bits
                                 : static_cast<std::int64_t>(high >> spare_bits);
}

}  // namespace

std::int64_t to_whole(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
  const double real = std::get<double>(value);
  if (real != std::trunc(real)) throw InputError(fmt::format("{} is not a whole number", real));
  if (real < -kInt64End || real >= kInt64End) throw_misfit(real, DType::int64);
  return static_cast<std::int64_t>(real);
}

Value apply_unary(char op, const Value& operand) {
  if (op == '!') return truth(!is_true(operand));
  if (op == '+') return operand;
  const auto* real = std::get_if<double>(&operand);
  if (op == '-') return real != nullptr ? Value(-*real) : apply_binary("-", Value{}, operand);
  if (real != nullptr) throw InputError("'~' needs an integer, not a real number");
  return ~std::get<std::int64_t>(operand);
}

Value apply_binary(std::string_view op, const Value& left, const Value& right) {
  if (op == "&&") return truth(is_true(left) && is_true(right));
  if (op == "||") return truth(is_true(left) || is_true(right));
  if ((op == "/" || op == "%") && !is_true(right)) throw InputError("division by zero");
  const auto* a = std::get_if<std::int64_t>(&left);
  const auto* b = std::get_if<std::int64_t>(&right);
  if (a != nullptr && b != nullptr) {
    if (const auto answer = compare(op, *a, *b)) return *answer;
    return whole_binary(op, *a, *b);
  }
  if (const auto answer = compare(op, to_double(left), to_double(right))) return *answer;
  return real_binary(op, to_double(left), to_double(right));
}

Value apply_cast(DType type, const Value& operand) {
  if (type == DType::boolean) return truth(is_true(operand));
  if (is_floating(type)) return round_to(type, to_double(operand));
  if (const auto* whole = std::get_if<std::int64_t>(&operand)) return wrap_to(type, *whole);
  const double real = std::get<double>(operand);
  const std::int64_t whole = to_whole(std::trunc(real));
  if (wrap_to(type, whole) != whole || (whole < 0 && type == DType::uint64)) {
    throw_misfit(real, type);
  }
  return whole;
}

}  // namespace kbench::expression
