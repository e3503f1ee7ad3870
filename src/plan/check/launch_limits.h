#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "kbench/core/target.h"
#include "kbench/results/result.h"

namespace kbench {

struct LaunchSize {
  std::array<std::int64_t, 3> grid{1, 1, 1};
  std::array<std::int64_t, 3> block{1, 1, 1};
  std::int64_t shared_bytes = 0;  // Dynamic only.
};

// Names the limit and the value, for what a device would refuse.
std::optional<std::string> broken_limit(const LaunchSize& size, const KernelResources& kernel,
                                        const LaunchLimits& limits);

}  // namespace kbench
