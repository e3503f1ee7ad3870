#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "kbench/core/dtype.h"

namespace kbench {

enum class Platform { amd, nvidia, cpu };

struct LaunchLimits {
  std::int64_t threads_per_block = 1024;
  std::array<std::int64_t, 3> block{1024, 1024, 1024};
  std::array<std::int64_t, 3> grid{2147483647, 65535, 65535};
  std::int64_t threads_per_axis = 0;  // The most grid x block on one axis; 0 for no such limit.
  std::int64_t shared_bytes = 65536;  // Static plus dynamic.
};

// What compiling and planning need to know of a device.
struct Target {
  Platform platform = Platform::cpu;
  std::string arch;  // "gfx942:sramecc+:xnack-", "sm_90" or "cpu".
  int wave_size = 64;
  int compute_units = 1;
  LaunchLimits limits;
  bool is_emulated = false;  // Its code is interpreted, and so is compiled with its source lines.
};

// The arch without its feature suffixes.
std::string_view base_arch(std::string_view arch);

// What a task's `fp8` means there: the E4M3 that its hardware converts, or else OCP's.
DType own_fp8(const Target& target);

// A typical GPU of an architecture such as "gfx942" or "sm_90". Throws InputError for a bad name.
Target target_for_arch(std::string_view arch);

// The CPU device, which holds launches to a gfx942's limits.
Target cpu_target(int wave_size);

}  // namespace kbench
