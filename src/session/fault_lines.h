#pragma once

#include <string>

#include "kbench/plan/string_lines.h"
#include "kbench/results/result.h"
#include "kbench/session/job.h"

namespace kbench {

// Names a module's own lines in place of those of its strings.
CaseResult with_module_lines(CaseResult result, const StringLines& strings);

// Puts the lines at which a case failed before the result's other diagnostics, each with its text.
void add_fault_lines(Result& result, const CaseResult& failed, const Job& job,
                     const std::string& kernel_bytes);

}  // namespace kbench
