#pragma once

#include <optional>

#include "kbench/core/target.h"
#include "kbench/kernel/scanner.h"
#include "kbench/results/result.h"

namespace kbench {

// `warpSize` is a constant in kbench, but not in HIP 7. This finds the first plain use of it as
// one.
std::optional<Diagnostic> warn_of_constant_warp_size(const ScannedText& source,
                                                     const Target& target);

}  // namespace kbench
