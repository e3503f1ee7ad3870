#include "findings.h"

#include <fmt/format.h>

#include <algorithm>

namespace kbench {
namespace {

// Eight digits cannot tell large integers or doubles apart, nor a double the largest integers.
std::string is_and_should_be(const WrongElement& element) {
  if (element.actual == element.expected) {
    return fmt::format("should be near {:.8g}, and differs in its lowest bits", element.expected);
  }
  const bool look_alike =
      fmt::format("{:.8g}", element.actual) == fmt::format("{:.8g}", element.expected);
  return fmt::format("is {0:.{2}g} and should be {1:.{2}g}", element.actual, element.expected,
                     look_alike ? 17 : 8);
}

std::string describe_mismatch(const Comparison& found, const WrongElement& first,
                              std::int64_t elements, const AppliedTolerance& tolerance) {
  std::string text = fmt::format("{} of {} elements of {} {} wrong", found.errors, elements,
                                 first.output, found.errors == 1 ? "is" : "are");
  if (found.unwritten > 0) text += fmt::format(", {} never written", found.unwritten);
  if (found.nans > 0) text += fmt::format(", {} NaN", found.nans);
  if (found.nonzero == 0) text += ", and the output is all zero";
  text += fmt::format("; the first, {}{}, ", first.output,
                      first.index.empty() ? "" : to_string(first.index));
  if (found.unwritten == found.errors)
    return text + fmt::format("should be {:.8g}", first.expected);
  text += is_and_should_be(first);
  const double allowed = tolerance.atol + tolerance.rtol * std::abs(first.expected);
  if (allowed > 0 && std::isfinite(allowed)) text += fmt::format(" within {:.3g}", allowed);
  return text;
}

}  // namespace

void record_checks(std::span<const OutputCheck> checks, const Answer& answer, CaseResult& result) {
  result.elements = result.errors = result.nans = result.unwritten = 0;
  double max_abs_error = 0;
  double max_rel_error = 0;
  double l2_error = 0;
  bool all_zero = true;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const Comparison& found = checks[i].comparison;
    result.elements += numel(answer.outputs.views[i].shape);
    result.errors += found.errors;
    result.nans += found.nans;
    result.unwritten += found.unwritten;
    max_abs_error = std::max(max_abs_error, found.max_abs_error);
    max_rel_error = std::max(max_rel_error, found.max_rel_error);
    if (!(checks[i].l2_error <= l2_error)) l2_error = checks[i].l2_error;  // Keeps a NaN.
    all_zero = all_zero && found.nonzero == 0;
  }
  result.max_abs_error = max_abs_error;
  result.max_rel_error = max_rel_error;
  result.l2_error = l2_error;
  result.all_zero = all_zero;
  result.tolerances = answer.tolerances;
}

void record_failure(std::span<const OutputCheck> checks, std::span<const TensorView> actual,
                    const Answer& answer, TensorOps& ops, CaseResult& result) {
  const auto failing =
      std::find_if_not(checks.begin(), checks.end(), std::mem_fn(&OutputCheck::passed));
  const auto output = static_cast<std::size_t>(failing - checks.begin());
  const Comparison& found = failing->comparison;
  const AppliedTolerance& tolerance = answer.tolerances[output];
  result.status = Status::wrong;
  if (found.errors == 0) {
    result.reason = "l2_error";
    result.message = fmt::format(
        "each element of {} is close, but its relative L2 error is {:.3g}, where rounding "
        "explains {:.3g}",
        tolerance.output, failing->l2_error, tolerance.l2.value_or(0));
    return;
  }
  const Shape& shape = actual[output].shape;
  result.first_wrong = {tolerance.output, coordinates(shape, found.first_wrong),
                        ops.read_element(actual[output], found.first_wrong),
                        ops.read_element(answer.outputs.views[output], found.first_wrong)};
  result.reason = found.unwritten > 0 ? "unwritten" : found.nans > 0 ? "nan" : "mismatch";
  result.message = describe_mismatch(found, *result.first_wrong, numel(shape), tolerance);
}

}  // namespace kbench
