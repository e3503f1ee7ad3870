#pragma once

#include <array>
#include <cstdint>

#include "kbench/core/result.h"
#include "kbench/core/target.h"

namespace kbench {

struct LaunchSize {
  std::array<std::int64_t, 3> grid{1, 1, 1};
  std::array<std::int64_t, 3> block{1, 1, 1};
  std::int64_t shared_bytes = 0;  // Dynamic only.
};

// Throws InputError at `where`, naming the limit and the value, for what a device would refuse.
void check_launch_size(const LaunchSize& size, const KernelResources& kernel,
                       const LaunchLimits& limits, const Location& where);

}  // namespace kbench
