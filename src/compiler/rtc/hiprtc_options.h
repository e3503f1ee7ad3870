#pragma once

#include <functional>

#include "backend.h"

namespace kbench {

// hipRTC's flags for the translation's options, and for its wave size.
std::vector<std::string> hiprtc_option_flags(const Translation& translation);

// Calls `compile`, in a process of its own for a checked build or -mllvm settings. LLVM keeps those
// in globals, ends the process over one that it does not know, and may write files for others.
Translated contained_if_risky(const Translation& translation,
                              const std::function<Translated()>& compile);

}  // namespace kbench
