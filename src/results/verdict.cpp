#include "kbench/runner/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/core/statistics.h"

namespace kbench {
namespace {

bool blames_no_kernel(Status status) {
  return status == Status::task_error || status == Status::machine_error;
}

template <class Test>
const CaseResult* first_case(const Result& result, Test test) {
  const auto found = std::find_if(result.cases.begin(), result.cases.end(),
                                  [&](const CaseResult& one) { return test(one.status); });
  return found == result.cases.end() ? nullptr : &*found;
}

const CaseResult* first_case_with(const Result& result, Status wanted) {
  return first_case(result, [wanted](Status status) { return status == wanted; });
}

// All the scored cases or none: an average of the rest would reward skipping the slow ones.
std::optional<Speedup> speedup_of(const Result& result) {
  std::vector<double> ratios;
  for (const CaseResult& one : result.cases) {
    if (!one.scored) continue;
    if (!one.timing.speedup) return std::nullopt;
    ratios.push_back(*one.timing.speedup);
  }
  if (ratios.empty()) return std::nullopt;
  return Speedup{mean(ratios), geometric_mean(ratios)};
}

void take_status(Result& result, Status status, const CaseResult& from) {
  result.status = status;
  result.reason = from.reason;
  result.message = fmt::format("case {} ({}): {}", from.name, to_string(from.dims), from.message);
}

}  // namespace

bool is_failure(Status status) {
  return status != Status::passed && status != Status::skipped && status != Status::not_run;
}

bool ends_kernel(const CaseResult& result, bool fail_fast) {
  return result.status == Status::crashed || result.status == Status::timeout ||
         result.reason == "reference_timeout" || (fail_fast && is_failure(result.status));
}

Outcome outcome_of(const Result& result, bool allow_skips) {
  if (blames_no_kernel(result.status) || result.status == Status::not_run ||
      first_case(result, blames_no_kernel) != nullptr) {
    return Outcome::not_judged;
  }
  const bool allowed_partial = result.status == Status::partial && allow_skips &&
                               first_case_with(result, Status::passed) != nullptr;
  return result.status == Status::passed || allowed_partial ? Outcome::success
                                                            : Outcome::kernel_failed;
}

void conclude(Result& result, bool allow_skips) {
  if (const CaseResult* failed = first_case(result, is_failure)) {
    return take_status(result, failed->status, *failed);
  }
  result.status = Status::passed;
  if (const CaseResult* skipped = first_case_with(result, Status::skipped)) {
    take_status(result, Status::partial, *skipped);
  }
  if (result.status == Status::passed || allow_skips) result.speedup = speedup_of(result);
}

std::optional<double> score_of(const Result& result) {
  if (result.speedup) return 120 + 100 * result.speedup->mean;
  if (result.status == Status::compile_error || result.status == Status::missing ||
      result.reason == "compile_timeout") {
    return 0;
  }
  // Nothing was scored, or nothing is known of the kernel.
  if (result.status == Status::passed || result.status == Status::not_run ||
      blames_no_kernel(result.status)) {
    return std::nullopt;
  }
  return 20;
}

}  // namespace kbench
