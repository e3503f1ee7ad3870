#pragma once

#include "judge_context.h"

namespace kbench {

// Takes the samples of one case, and fills in its result. Every launch of the candidate is on fresh
// inputs, and is checked. Throws what the kernel, the reference or the machine does wrong.
void take_samples(JudgeContext& context, const Problem& problem, const Candidate* candidate,
                  CaseResult& result);

}  // namespace kbench
