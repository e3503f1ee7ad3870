#include "unrun_cases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

int compute_units_of_unrun_cases(const Target& target) {
  return target_for_arch(target.platform == Platform::cpu ? "gfx942" : target.arch).compute_units;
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

void warn_of_unexecuted_kernels(Result& result, const Program& program) {
  std::set<std::string> left = program.unrun_kernels;
  for (const CodeObject& code : program.code) {
    for (const CompiledKernel& kernel : code.kernels) {
      // Host code also makes instances for types that the task does not have.
      if (!kernel.resources.name.ends_with('>')) left.insert(kernel.resources.name);
    }
  }
  for (const std::string& name : launched_kernels(program)) left.erase(name);
  if (left.empty()) return;
  const bool is_listed = std::ranges::any_of(
      left, [&](const std::string& name) { return program.unrun_kernels.contains(name); });
  result.warnings.push_back(
      fmt::format("{} never executed, so the pass says nothing of {}: {}{}",
                  left.size() == 1 ? "1 kernel was" : fmt::format("{} kernels were", left.size()),
                  left.size() == 1 ? "it" : "them", fmt::join(left, ", "),
                  is_listed ? ". Try the listed sizes, with --cases all" : ""));
}

}  // namespace kbench
