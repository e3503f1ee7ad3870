#pragma once

#include <span>

#include "kbench/results/result.h"

namespace kbench {

// From best to worst.
enum class Outcome { success, kernel_failed, not_judged };

// The one rule for the exit code, and for every count and format. A `partial` result is a success
// if its settings allow skips and some case passed.
Outcome outcome_of(const Result& result);
bool passed(const Result& result);
// Success if there are none.
Outcome worst_outcome(std::span<const Result> results);

bool did_compile(const Result& result);
bool is_failure(Status status);

// Whether a case's result leaves the kernel's other cases not_run. A crash or a hang always does:
// each further one would cost a worker or a timeout, and say nothing new.
bool ends_kernel(const CaseResult& result, bool fail_fast);

// Gives a result whose settings are set and whose cases have run its status, message and speedup.
void conclude(Result& result);

// On a GPU.
std::optional<double> score_of(const Result& result);

}  // namespace kbench
