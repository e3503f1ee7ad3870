#pragma once

#include <span>

#include "examiner.h"

namespace kbench {

// Writes one launch's counts, errors and tolerances into the case's result.
void record_marks(std::span<const Mark> marks, const Answer& answer, CaseResult& result);

// Makes the result `wrong`, and says in words what the first failing output got wrong.
void record_failure(std::span<const Mark> marks, std::span<const TensorView> actual,
                    const Answer& answer, Instruments& instruments, CaseResult& result);

}  // namespace kbench
