#include "inits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace kbench {
namespace {

// An Init holds doubles, which count exactly up to here.
constexpr std::int64_t kLargestExactWhole = std::int64_t{1} << 53;

std::pair<double, double> value_range(DType type) {
  if (type == DType::boolean) return {0, 1};
  if (is_tiny_float(type)) return {-INFINITY, INFINITY};  // Its draws saturate.
  if (is_floating(type)) return {-info_of(type).largest, info_of(type).largest};
  const double count = std::ldexp(1, 8 * static_cast<int>(size_of(type)));
  const double least = is_signed_integer(type) ? -count / 2 : 0;
  return {least, least + count - 1};
}

double evaluate_init_number(const Expression& number, Init::Kind kind, const Scope& scope) {
  if (kind != Init::Kind::randint) return to_double(number.evaluate(scope));
  const std::int64_t whole = number.evaluate_integer(scope);
  if (whole < -kLargestExactWhole || whole > kLargestExactWhole) {
    throw InputError(number.where(), "the ends of randint must lie within 2^53 of zero");
  }
  return static_cast<double>(whole);
}

// Each of these is empty if there is nothing wrong.
std::string matrix_fault(Init::Kind kind, const Shape& shape) {
  using enum Init::Kind;
  if (kind != identity && kind != lower && kind != upper && kind != symmetric && kind != causal) {
    return "";
  }
  if (shape.size() < 2) {
    return init_words().at(static_cast<std::size_t>(kind)) + " needs at least two axes";
  }
  const bool square = shape.back() == shape[shape.size() - 2];
  return kind != symmetric || square ? "" : "symmetric needs its last two axes to be equal";
}

std::string probabilities_fault(const Init& init, const Shape& shape) {
  const auto rank = static_cast<double>(shape.size());
  if (init.first != std::trunc(init.first) || init.first < -rank || init.first >= rank) {
    return fmt::format("{} is not an axis of {}", init.first, to_string(shape));
  }
  return init.second >= 0 && init.second <= 1 ? "" : "the spread must be from 0 to 1";
}

std::string init_fault(const Init& init, const CaseTensor& input) {
  if (std::string fault = matrix_fault(init.kind, input.shape); !fault.empty()) return fault;
  if (init.kind == Init::Kind::zeros || init.kind == Init::Kind::identity) return "";
  const bool two_values = init.kind == Init::Kind::either || init.kind == Init::Kind::causal;
  const bool is_integer = !is_floating(input.dtype) && !is_tiny_float(input.dtype);
  if (init.kind != Init::Kind::randint && !two_values && is_integer) {
    return fmt::format("{} needs an init such as {{randint: [0, 2]}}, zeros or identity",
                       to_string(input.dtype));
  }
  if (init.kind == Init::Kind::probabilities) return probabilities_fault(init, input.shape);
  double low = init.first;
  double high = init.second;
  if (init.kind == Init::Kind::normal) {
    if (init.second < 0)
      return fmt::format("normal's std is {}, but cannot be negative", init.second);
    constexpr double kDeviations = 6;  // About the furthest of a billion draws.
    low = init.first - kDeviations * init.second;
    high = init.first + kDeviations * init.second;
  } else if (two_values) {
    if (low > high) std::swap(low, high);
    const bool whole = low == std::trunc(low) && high == std::trunc(high);
    if (is_integer && (!whole || std::max(-low, high) > static_cast<double>(kLargestExactWhole))) {
      return "the two values of an integer input must be whole, and within 2^53 of zero";
    }
  } else if (low >= high) {
    return fmt::format("the range [{}, {}] is empty: it needs lo < hi", low, high);
  }
  if (init.kind == Init::Kind::randint) high -= 1;
  const auto [least, most] = value_range(input.dtype);
  if (low >= least && high <= most) return "";
  return fmt::format("values from {} to {} do not fit in {}", low, high, to_string(input.dtype));
}

}  // namespace

Init evaluate_init(const InitSpec& spec, const CaseTensor& input, const Scope& scope) {
  Init init{spec.kind};
  if (!spec.numbers.empty()) {
    init.first = evaluate_init_number(spec.numbers[0], spec.kind, scope);
    init.second = evaluate_init_number(spec.numbers[1], spec.kind, scope);
  }
  const std::string fault = init_fault(init, input);
  if (!fault.empty()) throw InputError(spec.where, "input '" + input.name + "': " + fault);
  return init;
}

}  // namespace kbench
