#pragma once

#include <span>

#include "output_checker.h"

namespace kbench {

// Writes one launch's counts, errors and tolerances into the case's result.
void record_checks(std::span<const OutputCheck> checks, const OutputChecker& checker,
                   const Answer& answer, CaseResult& result);

// Makes the result `wrong`, and says in words what the first failing output got wrong.
void record_failure(std::span<const OutputCheck> checks, const Answer& answer, CaseResult& result);

}  // namespace kbench
