#pragma once

#include <string>

#include "kbench/results/result.h"

namespace kbench {

// With all that is_same_kind() goes by: "MI300X (gfx942, 64 lanes, 304 compute units, 192 GiB)".
std::string describe_model(const DeviceRecord& device);

// Gives `device` what only `twin`, of the same kind, has on record.
void complete_model(DeviceRecord& device, const DeviceRecord& twin);

}  // namespace kbench
