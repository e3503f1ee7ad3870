#pragma once

#include <vector>

#include "case_scope.h"

namespace kbench {

struct PragmaTurn {
  const Pragma* pragma;
  std::int64_t turn;  // Of the loop that it is in, or 0.
};

// The pragmas in the order in which they run in this case. check_names has matched each `for` with
// an `end`. Throws InputError for a loop that is too long.
std::vector<PragmaTurn> unroll_loops(const KernelFile& file, const CaseScope& scope);

}  // namespace kbench
