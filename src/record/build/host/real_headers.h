#pragma once

#include "host_compiler.h"

namespace kbench::build {

// Those of the stand-in's errors, with their notes, that PyTorch's and the vendors' own headers
// bear out. Any other may be for a lack of kbench's. It takes seconds, so the answer is cached.
std::vector<Diagnostic> confirmed_errors(const HostUnit& unit,
                                         const std::vector<Diagnostic>& errors, const Flags& flags,
                                         const Uncounted& uncounted);

}  // namespace kbench::build
