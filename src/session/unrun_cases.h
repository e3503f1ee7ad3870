#pragma once

#include <span>
#include <vector>

#include "kbench/plan/program.h"

// Listed cases that a slow device plans, and does not run.
namespace kbench {

// A grid or a tile may be sized by the compute units, of which the CPU device has far fewer than a
// GPU that could run these cases.
int compute_units_of_unrun_cases(const Target& target);

// For a result whose own cases have ended. If none of those failed, it gains each unrun case that
// would fail on a GPU, and a warning of those that would be skipped or could not be checked.
void add_unrun_findings(Result& result, std::span<const Case> cases,
                        std::span<const CasePlan> plans);

// For a pass: names the kernels that none of its cases launched.
void warn_of_unexecuted_kernels(Result& result, const Program& program);

}  // namespace kbench
