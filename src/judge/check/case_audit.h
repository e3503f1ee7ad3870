#pragma once

#include "judge_context.h"
#include "kbench/judge/audit.h"

namespace kbench {

// Adds one case's evidence to the audit. Throws TaskFault for what the case shows by itself.
void audit_case(JudgeContext& context, const Problem& problem, Audit& audit, CaseResult& result);

}  // namespace kbench
