#pragma once

#include <optional>

#include "backend.h"
#include "kbench/kernel/scanner.h"

namespace kbench {

// Nothing unless the target is emulated and the source has arrays that are its own to answer for.
std::optional<CheckedBuild> build_with_checked_indices(const Backend& backend,
                                                       Translation translation,
                                                       const ScannedText& source);

}  // namespace kbench
