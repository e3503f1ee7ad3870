#pragma once

#include <string>

#include "kbench/results/result.h"
#include "kbench/session/job.h"

namespace kbench {

// Puts the lines at which a case failed before the result's other diagnostics, each with its text.
void add_fault_lines(Result& result, const CaseResult& failed, const Job& job,
                     const std::string& kernel_bytes);

}  // namespace kbench
