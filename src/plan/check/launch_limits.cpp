#include "launch_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "kbench/plan/program.h"

namespace kbench {
namespace {

// Stops at the first, since what follows multiplies values that have passed.
void check_launch_size(const LaunchSize& size, const KernelResources& kernel,
                       const LaunchLimits& limits) {
  const auto at_least = [&](const std::string& what, std::int64_t value, std::int64_t least) {
    if (value >= least) return;
    throw InputError(fmt::format("{} is {}, but must be at least {}", what, value, least));
  };
  const auto at_most = [&](const std::string& what, std::int64_t value, std::int64_t limit,
                           std::string_view whose = "the device's limit") {
    if (value <= limit) return;
    throw InputError(fmt::format("{} is {}, above {} of {}", what, value, whose, limit));
  };

  constexpr std::int64_t kLargestAxis = std::numeric_limits<std::uint32_t>::max();
  std::int64_t threads = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string grid = fmt::format("grid.{}", "xyz"[axis]);
    const std::string block = fmt::format("block.{}", "xyz"[axis]);
    at_least(grid, size.grid[axis], 1);
    at_least(block, size.block[axis], 1);
    at_most("the number of threads in " + block, size.block[axis], limits.block[axis]);
    at_most(grid, size.grid[axis], std::min(limits.grid[axis], kLargestAxis));
    if (limits.threads_per_axis > 0) {
      at_most(fmt::format("{} times {}", grid, block), size.grid[axis] * size.block[axis],
              limits.threads_per_axis);
    }
    threads *= size.block[axis];
  }
  at_most("the number of threads per block", threads, limits.threads_per_block);
  at_most("the number of threads per block", threads, kernel.max_threads,
          "the kernel's launch bounds");

  at_least("dynamic shared memory in bytes", size.shared_bytes, 0);
  at_most("dynamic shared memory in bytes", size.shared_bytes, limits.shared_bytes);
  at_most(fmt::format("shared memory in bytes ({} static, {} dynamic)", kernel.shared_bytes,
                      size.shared_bytes),
          kernel.shared_bytes + size.shared_bytes, limits.shared_bytes);
}

}  // namespace

std::optional<std::string> broken_limit(const LaunchSize& size, const KernelResources& kernel,
                                        const LaunchLimits& limits) {
  try {
    check_launch_size(size, kernel, limits);
    return std::nullopt;
  } catch (const InputError& error) {
    return error.cause();
  }
}

std::optional<std::string> broken_limit(const LaunchStep& launch, const CompiledKernel& kernel,
                                        const Target& target) {
  LaunchSize size{.shared_bytes = launch.shared_bytes};
  std::ranges::copy(launch.grid, size.grid.begin());
  std::ranges::copy(launch.block, size.block.begin());
  return broken_limit(size, kernel.resources, target.limits);
}

}  // namespace kbench
