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

std::string describe_mismatch(const OutputCheck& check, std::int64_t elements) {
  const Comparison& found = check.comparison;
  const WrongElement& first = check.first_wrong;
  const double allowed = check.allowed_error;
  std::string text = fmt::format("{} of {} elements of {} {} wrong", found.errors, elements,
                                 first.output, found.errors == 1 ? "is" : "are");
  if (check.most_outliers > 0) text += fmt::format(", where {} may be", check.most_outliers);
  if (found.unwritten > 0) text += fmt::format(", {} never written", found.unwritten);
  if (found.nans > 0) text += fmt::format(", {} NaN", found.nans);
  if (found.nonzero == 0) text += ", and the output is all zero";
  text += fmt::format("; the first, {}{}, ", first.output,
                      first.index.empty() ? "" : to_string(first.index));
  if (found.unwritten == found.errors)
    return text + fmt::format("should be {:.8g}", first.expected);
  text += is_and_should_be(first);
  if (allowed > 0 && std::isfinite(allowed) && first.actual != first.expected &&
      !std::isnan(first.expected)) {
    text += fmt::format(" within {:.3g}", allowed);
  }
  return text;
}

// Warnings about one output begin alike, and differ in a figure from sample to sample.
void warn_once(CaseResult& result, const std::string& warning) {
  if (warning.empty()) return;
  const std::string start =
      warning.substr(0, warning.find_first_of("0123456789", warning.find(' ')));
  const auto is_alike = [&start](const std::string& known) { return known.starts_with(start); };
  if (std::none_of(result.warnings.begin(), result.warnings.end(), is_alike)) {
    result.warnings.push_back(warning);
  }
}

}  // namespace

void record_checks(std::span<const OutputCheck> checks, const OutputChecker& checker,
                   const Answer& answer, CaseResult& result) {
  result.tolerances.clear();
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
    result.second_opinion = result.second_opinion || checks[i].second_opinion;
    result.tolerances.push_back(checker.applied(i, checks[i].experience, answer));
    if (checks[i].passed()) warn_once(result, checks[i].warning);
  }
  result.max_abs_error = max_abs_error;
  result.max_rel_error = max_rel_error;
  result.l2_error = l2_error;
  result.all_zero = all_zero;
}

void record_failure(std::span<const OutputCheck> checks, const Answer& answer, CaseResult& result) {
  const auto failing = std::ranges::find_if_not(checks, &OutputCheck::passed);
  const Comparison& found = failing->comparison;
  result.status = Status::wrong;
  if (found.errors == 0) {
    result.reason = failing->reason;
    result.message = failing->message;
    return;
  }
  result.first_wrong = failing->first_wrong;
  result.reason = found.unwritten > 0 ? "unwritten" : found.nans > 0 ? "nan" : "mismatch";
  result.message =
      describe_mismatch(*failing, numel(answer.outputs.views[failing - checks.begin()].shape));
}

}  // namespace kbench
