#pragma once

#include <span>

#include "kbench/kernel/split.h"
#include "kbench/results/result.h"

namespace kbench::build {

// Whether g++'s first error is one that no header could have prevented, so that the real ones,
// which take seconds, need not be asked.
bool is_plain_fault(const Diagnostic& error, std::span<const SplitSource> units);

}  // namespace kbench::build
