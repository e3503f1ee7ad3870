#pragma once

#include <optional>

#include "kbench/judge/judge.h"

namespace kbench {

// What is known of an output when its tolerance is fixed.
struct ToleranceBasis {
  double rms = 0;
  // How the reference's plain, eager call fares against a more precise answer, where there is one.
  double eager_excess = 0;  // Its worst error, as a multiple of the plain default bound.
  double eager_l2 = 0;
};

// Whether the eager call is too coarse to be the answer, which then comes from a second in fp32.
bool needs_precise_answer(const Problem& problem);

// Whether the tolerance scales with the output's rms.
bool uses_rms(const Problem& problem, const CaseTensor& output);

// Flags win over the output's and the task's values, and those over the defaults.
AppliedTolerance tolerance_for(const Problem& problem, const CaseTensor& output,
                               const ToleranceBasis& basis);

}  // namespace kbench
