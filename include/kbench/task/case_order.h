#pragma once

#include <span>
#include <vector>

#include "kbench/task/case.h"

namespace kbench {

// The order in which cases are recorded and judged. The small ones find most faults, and at once.
std::vector<std::size_t> small_cases_first(std::span<const Case> cases);

}  // namespace kbench
