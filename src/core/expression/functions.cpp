#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "expression/arithmetic.h"
#include "kbench/core/suggestion.h"

namespace kbench::expression {
namespace {

using Arguments = std::span<const Value>;

struct Function {
  std::size_t arguments;
  bool takes_more;
  Value (*apply)(Arguments);
};

bool is_real(const Value& value) { return std::holds_alternative<double>(value); }
bool is_less(const Value& a, const Value& b) { return is_true(apply_binary("<", a, b)); }

Value in_common_type(const Value& chosen, Arguments all) {
  return std::any_of(all.begin(), all.end(), is_real) ? Value(to_double(chosen)) : chosen;
}

Value minimum(Arguments x) {
  return in_common_type(*std::min_element(x.begin(), x.end(), is_less), x);
}
Value maximum(Arguments x) {
  return in_common_type(*std::max_element(x.begin(), x.end(), is_less), x);
}
Value absolute(Arguments x) { return apply_unary(to_double(x[0]) < 0 ? '-' : '+', x[0]); }
Value power(Arguments x) { return std::pow(to_double(x[0]), to_double(x[1])); }

Value divide_rounding_up(Arguments x) {
  const std::int64_t a = to_whole(x[0]);
  const std::int64_t b = to_whole(x[1]);
  const std::int64_t quotient = to_whole(apply_binary("/", a, b));
  return quotient + (a % b != 0 && (a < 0) == (b < 0) ? 1 : 0);
}

template <double (*Math)(double)>
Value real_function(Arguments x) {
  return Math(to_double(x[0]));
}

const std::map<std::string_view, Function>& functions() {
  static const std::map<std::string_view, Function> table{
      {"cdiv", {2, false, divide_rounding_up}},
      {"min", {2, true, minimum}},
      {"max", {2, true, maximum}},
      {"abs", {1, false, absolute}},
      {"pow", {2, false, power}},
      {"sqrt", {1, false, real_function<::sqrt>}},
      {"floor", {1, false, real_function<::floor>}},
      {"ceil", {1, false, real_function<::ceil>}},
      {"exp", {1, false, real_function<::exp>}},
      {"log", {1, false, real_function<::log>}},
      {"log2", {1, false, real_function<::log2>}}};
  return table;
}

// sqrtf is sqrt with its result rounded to a float.
std::string_view without_float_suffix(std::string_view name) {
  return name.ends_with('f') ? name.substr(0, name.size() - 1) : name;
}

}  // namespace

void check_call(std::string_view name, std::size_t arguments) {
  const auto found = functions().find(without_float_suffix(name));
  if (found == functions().end()) {
    std::vector<std::string> known{"numel", "size", "stride", "sizeof", "arch"};
    for (const auto& entry : functions()) known.emplace_back(entry.first);
    throw InputError(fmt::format("unknown function '{}'{}", name, did_you_mean(name, known)));
  }
  const Function& function = found->second;
  if (arguments < function.arguments || (arguments > function.arguments && !function.takes_more)) {
    throw InputError(fmt::format("{} takes {}{} argument{}, not {}", name, function.arguments,
                                 function.takes_more ? " or more" : "",
                                 function.arguments == 1 ? "" : "s", arguments));
  }
}

Value apply_call(std::string_view name, Arguments arguments) {
  const Value result = functions().at(without_float_suffix(name)).apply(arguments);
  if (!std::isfinite(to_double(result))) {
    std::vector<std::string> texts;
    for (const Value& argument : arguments) texts.push_back(to_string(argument));
    throw InputError(fmt::format("{}({}) is not finite", name, fmt::join(texts, ", ")));
  }
  return name.ends_with('f') ? apply_cast(DType::fp32, result) : result;
}

}  // namespace kbench::expression
