#pragma once

#include <set>
#include <string>

#include "kbench/results/result.h"

// The settings under which one verdict says nothing of another: tolerances, TF32 and
// --baseline-only. Results without settings differ in none. Each difference reads as
// "--rtol is unset in OLD and 0.1 in NEW".
namespace kbench::report {

std::set<std::string> judging_differences(const Result& before, const Result& after);

// Those in which no result of one run agrees with any of the other's.
std::set<std::string> judging_differences(const Run& before, const Run& after);

}  // namespace kbench::report
