#pragma once

#include "kbench/results/tuning.h"
#include "kbench/report/terminal.h"

namespace kbench {

// What is about to be searched.
std::string format_tuning_plan(const Tuning& tuning, TextStyle style);
// The table, the final verdict and the choice.
std::string format_tuning(const Tuning& tuning, TextStyle style);

}  // namespace kbench
