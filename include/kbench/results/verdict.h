#pragma once

#include "kbench/runner/settings.h"

namespace kbench {

// From best to worst.
enum class Outcome { success, kernel_failed, not_judged };

Outcome outcome_of(const Result& result, bool allow_skips);

bool is_failure(Status status);

// Whether a case's result leaves the kernel's other cases not_run. A crash or a hang always does:
// each further one would cost a worker or a timeout, and say nothing new.
bool ends_kernel(const CaseResult& result, bool fail_fast);

// Gives a result whose cases have run its status, message and speedup.
void conclude(Result& result, bool allow_skips);

// On a GPU.
std::optional<double> score_of(const Result& result);

}  // namespace kbench
