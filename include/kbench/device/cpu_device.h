#pragma once

#include <memory>

#include "kbench/device/device.h"

namespace kbench {

// Starts nothing.
DeviceInfo describe_cpu_device(int wave_size);

// Executes HIP kernels on the host, each module in a confined process of its own. Buffers are
// ordinary memory to the calling process.
std::unique_ptr<Device> open_cpu_device(int wave_size);

// The CPU device's other route, which interprets an AMD GPU's own code in the calling process.
bool can_emulate(std::string_view arch);
// Starts nothing.
DeviceInfo describe_emulated_device(const Target& gpu);
std::unique_ptr<Device> open_emulated_device(
    const DeviceInfo& info, std::function<void()> on_progress = [] {});

}  // namespace kbench
