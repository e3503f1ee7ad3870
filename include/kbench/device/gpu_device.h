#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kbench/core/file_descriptor.h"
#include "kbench/device/device.h"

namespace kbench {

struct GpuSurvey {
  bool built = false;  // Whether the vendor's headers were there when kbench was built.
  std::string runtime;
  std::string runtime_path;
  std::vector<DeviceInfo> devices;
  std::string problem;  // Why there are none.
};

DeviceTraits gpu_traits();

// Starts the vendor's driver, after which this process must not fork. Creates no context.
GpuSurvey survey_gpus(Platform vendor);

// Whether the vendor's kernel driver is there, whatever user-space libraries are. Starts nothing.
bool has_gpu_driver(Platform vendor);

// Works on the null stream of the device's primary context, as LibTorch does. Sharing that one
// runtime and stream is what orders kbench's launches with the reference's.
std::unique_ptr<Device> open_gpu_device(const DeviceInfo& info);

// The right to put work on one GPU, among all kbench processes of the machine. Waits for it.
class GpuLock {
 public:
  explicit GpuLock(const DeviceInfo& info);

 private:
  FileDescriptor file_;
};

}  // namespace kbench
