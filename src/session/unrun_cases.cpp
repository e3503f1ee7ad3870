#include "unrun_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kbench/judge/judge.h"
#include "kbench/results/verdict.h"

namespace kbench {
namespace {

// A timeout is not among them, since a check has less time than a run.
bool fails_on_any_device(Status status) {
  return status == Status::launch_error || status == Status::crashed ||
         status == Status::compile_error;
}

std::string warning_of(const CaseResult& one) {
  return fmt::format("case {} ({}) {}: {}", one.name, to_string(one.dims),
                     one.status == Status::skipped
                         ? "would be skipped, which makes the verdict `partial` on a GPU"
                         : "was not fully checked against the limits",
                     one.message);
}

}  // namespace

Target target_of_unrun_cases(Target target) {
  target.compute_units = target_for_arch("gfx942").compute_units;
  return target;
}

void add_unrun_findings(Result& result, std::span<const Case> cases,
                        std::span<const CasePlan> plans) {
  if (std::ranges::any_of(result.cases, is_failure, &CaseResult::status)) return;
  std::vector<CaseResult> failed;
  std::set<Status> warned_of;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    CaseResult one = unlaunched_result(cases[i], plans[i]);
    if (fails_on_any_device(one.status)) {
      failed.push_back(std::move(one));
    } else if (one.status != Status::passed && warned_of.insert(one.status).second) {
      result.warnings.push_back(warning_of(one));
    }
  }
  result.cases.insert(result.cases.begin(), failed.begin(), failed.end());
}

}  // namespace kbench
