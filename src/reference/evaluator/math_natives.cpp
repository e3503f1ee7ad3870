#include <cmath>

#include "evaluator/natives.h"
#include "evaluator/numbers.h"

namespace kbench::python {
namespace {

// Where C gives NaN or infinity for ordinary arguments, Python raises.
double in_domain(double result, double a, double b = 0) {
  if (std::isnan(result) && !std::isnan(a) && !std::isnan(b)) refuse("math domain error");
  if (std::isinf(result) && std::isfinite(a) && std::isfinite(b)) refuse("math range error");
  return result;
}

double logarithm(const Object& x) { return in_domain(std::log(to_real(x)), to_real(x)); }

void add_real_functions(Natives& table) {
  // clang-format off
  const std::map<std::string, double (*)(double)> unary{
      {"sqrt", ::sqrt}, {"cbrt", ::cbrt}, {"exp", ::exp}, {"exp2", ::exp2}, {"expm1", ::expm1},
      {"log2", ::log2}, {"log10", ::log10}, {"log1p", ::log1p}, {"sin", ::sin}, {"cos", ::cos},
      {"tan", ::tan}, {"asin", ::asin}, {"acos", ::acos}, {"atan", ::atan}, {"sinh", ::sinh},
      {"cosh", ::cosh}, {"tanh", ::tanh}, {"asinh", ::asinh}, {"acosh", ::acosh},
      {"atanh", ::atanh}, {"erf", ::erf}, {"erfc", ::erfc}, {"gamma", ::tgamma},
      {"lgamma", ::lgamma}, {"fabs", ::fabs}};
  const std::map<std::string, double (*)(double, double)> binary{
      {"pow", ::pow}, {"atan2", ::atan2}, {"fmod", ::fmod}, {"copysign", ::copysign},
      {"remainder", ::remainder}, {"hypot", ::hypot}, {"nextafter", ::nextafter}};
  // clang-format on
  for (const auto& entry : unary) {
    table.add("math." + entry.first, 1, 1, [function = entry.second](const Objects& a) {
      const double x = to_real(a[0]);
      return in_domain(function(x), x);
    });
  }
  for (const auto& entry : binary) {
    table.add("math." + entry.first, 2, 2, [function = entry.second](const Objects& a) {
      const double x = to_real(a[0]);
      const double y = to_real(a[1]);
      return in_domain(function(x, y), x, y);
    });
  }
}

}  // namespace

void add_math_natives(Natives& table) {
  add_real_functions(table);
  const std::map<std::string, double (*)(double)> roundings{
      {"floor", ::floor}, {"ceil", ::ceil}, {"trunc", ::trunc}};
  for (const auto& entry : roundings) {
    table.add("math." + entry.first, 1, 1, [function = entry.second](const Objects& a) {
      return a[0].is<Int>() ? to_index(a[0]) : truncated(function(to_real(a[0])));
    });
  }
  table.add("math.log", 1, 2, [](const Objects& a) {
    if (a.size() == 1) return Object(logarithm(a[0]));
    return apply_to_numbers(Op::divide, logarithm(a[0]), logarithm(a[1]));
  });
  table.add("math.ldexp", 2, 2, [](const Objects& a) {
    const auto exponent = static_cast<int>(std::clamp<Int>(to_index(a[1]), -4096, 4096));
    return in_domain(std::ldexp(to_real(a[0]), exponent), to_real(a[0]));
  });
  table.add("math.frexp", 1, 1, [](const Objects& a) {
    int exponent = 0;
    const double mantissa = std::frexp(to_real(a[0]), &exponent);
    return make_tuple({mantissa, Int{exponent}});
  });
  table.add("math.modf", 1, 1, [](const Objects& a) {
    double whole = 0;
    const double fraction = std::modf(to_real(a[0]), &whole);
    return make_tuple({fraction, whole});
  });
}

}  // namespace kbench::python
