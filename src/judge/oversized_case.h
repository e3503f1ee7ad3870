#pragma once

#include "kbench/judge/judge.h"

namespace kbench {

// If a listed case ran out of memory because the device is too small, and not because it is busy,
// skips it where that is allowed, or else says how to. The case's memory must be free again.
void settle_lack_of_memory(const Device& device, const Problem& problem, const Candidate* candidate,
                           CaseResult& result);

}  // namespace kbench
