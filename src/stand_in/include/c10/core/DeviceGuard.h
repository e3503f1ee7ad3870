#pragma once

#include <c10/core/Device.h>
#include <c10/util/Optional.h>

namespace c10 {
inline namespace kbench_stand_in {

// There is one device, so these have nothing to change.
class DeviceGuard {
 public:
  explicit DeviceGuard(Device) {}
  DeviceGuard(const DeviceGuard&) = delete;
  void reset_device(Device) {}
};

class OptionalDeviceGuard {
 public:
  explicit OptionalDeviceGuard() = default;
  explicit OptionalDeviceGuard(Device) {}
  explicit OptionalDeviceGuard(std::optional<Device>) {}
  OptionalDeviceGuard(const OptionalDeviceGuard&) = delete;
  void reset_device(Device) {}
};

}  // namespace kbench_stand_in
}  // namespace c10
