#pragma once

#include <algorithm>

#include "kbench/process/worker_process.h"

namespace kbench {

// For work on the host's cores. A busy machine must not fail a kernel, so the time must really have
// been spent computing.
inline bool computed_for(const WorkerProcess::Phase& phase, double seconds) {
  return phase.seconds > seconds && phase.usage.cpu_seconds > seconds;
}

// The same, for work that a user's text can also make wait for ever.
inline bool used_up(const WorkerProcess::Phase& phase, double seconds) {
  constexpr double kStalled = 10;
  return computed_for(phase, seconds) || phase.seconds > kStalled * seconds;
}

// How long one call of a reference, or one step of the judge's, may take before it counts as hung.
inline double patience_seconds(double timeout_seconds) {
  return std::max(60.0, 10 * timeout_seconds);
}

// The same for a first call, in which a GPU's library may search for kernels and compile them.
inline double warm_up_seconds(double timeout_seconds) {
  return 10 * patience_seconds(timeout_seconds);
}

}  // namespace kbench
