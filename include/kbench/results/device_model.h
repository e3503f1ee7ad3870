#pragma once

#include <string>

#include "kbench/results/result.h"

namespace kbench {

// With all that is_same_kind() goes by: "MI300X (gfx942, 64 lanes, 304 compute units, 192 GiB)".
std::string describe_model(const DeviceRecord& device);

// The --arch of the CPU device's route that compiles kernels for the host.
inline constexpr std::string_view kHostArch = "host";
// The --arch that a run on the CPU device had.
std::string arch_option_of(const DeviceRecord& cpu_device);
// Whether both are the CPU device with the same waves, and just one interprets a GPU's code.
bool differ_in_route_alone(const DeviceRecord& a, const DeviceRecord& b);

// Gives `device` what only `twin`, of the same kind, has on record.
void complete_model(DeviceRecord& device, const DeviceRecord& twin);

}  // namespace kbench
