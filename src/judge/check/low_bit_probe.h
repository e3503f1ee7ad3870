#pragma once

#include <functional>

#include "output_checker.h"

namespace kbench {

// A kernel that rounds its inputs to a narrower type can be as close as an honest long sum. This
// moves only the bits that it would drop, and says so if an output does not follow. It launches
// nothing where the errors in the checker's history are too small for that. `launch` runs the
// candidate on the inputs now in the workspace.
std::optional<std::string> find_dropped_bits(JudgeContext& context, const Problem& problem,
                                             Workspace& workspace, OutputChecker& checker,
                                             int sample, const std::function<void()>& launch);

}  // namespace kbench
