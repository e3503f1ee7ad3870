#pragma once

#include <c10/cuda/CUDAStream.h>

#include <optional>

// There is one device, so a guard only checks that it is the one named.
namespace c10::cuda {
inline namespace kbench_stand_in {

struct CUDAGuard {
  explicit CUDAGuard(DeviceIndex index) { set_index(index); }
  explicit CUDAGuard(Device device) { set_device(device); }
  CUDAGuard(const CUDAGuard&) = delete;
  CUDAGuard& operator=(const CUDAGuard&) = delete;

  static void set_index(DeviceIndex index) {
    if (index >= 0) cuda::set_device(index);
  }
  static void set_device(Device device) {
    TORCH_CHECK(device.is_cuda(), "a CUDAGuard needs a CUDA device");
    set_index(device.index());
  }
  static void reset_device(Device device) { set_device(device); }
  static Device original_device() { return {DeviceType::CUDA, 0}; }
  static Device current_device() { return original_device(); }
};

struct OptionalCUDAGuard {
  explicit OptionalCUDAGuard() = default;
  explicit OptionalCUDAGuard(std::optional<Device> device) {
    if (device) set_device(*device);
  }
  explicit OptionalCUDAGuard(std::optional<DeviceIndex> index) {
    if (index) set_index(*index);
  }
  OptionalCUDAGuard(const OptionalCUDAGuard&) = delete;
  OptionalCUDAGuard& operator=(const OptionalCUDAGuard&) = delete;

  static void set_index(DeviceIndex index) { CUDAGuard::set_index(index); }
  static void set_device(Device device) { CUDAGuard::set_device(device); }
  static void reset_device(Device device) { set_device(device); }
  static void reset() {}
};

struct CUDAStreamGuard {
  explicit CUDAStreamGuard(CUDAStream) {}
  CUDAStreamGuard(const CUDAStreamGuard&) = delete;
  CUDAStreamGuard& operator=(const CUDAStreamGuard&) = delete;

  static void reset_stream(CUDAStream) {}
};

struct OptionalCUDAStreamGuard {
  explicit OptionalCUDAStreamGuard() = default;
  explicit OptionalCUDAStreamGuard(std::optional<CUDAStream>) {}
  OptionalCUDAStreamGuard(const OptionalCUDAStreamGuard&) = delete;
  OptionalCUDAStreamGuard& operator=(const OptionalCUDAStreamGuard&) = delete;

  static void reset_stream(CUDAStream) {}
  static void reset() {}
};

}  // namespace kbench_stand_in
}  // namespace c10::cuda

#define HIPGuard CUDAGuard
#define OptionalHIPGuard OptionalCUDAGuard
#define HIPStreamGuard CUDAStreamGuard
#define HIPGuardMasqueradingAsCUDA CUDAGuard
#define OptionalHIPGuardMasqueradingAsCUDA OptionalCUDAGuard
#define HIPStreamGuardMasqueradingAsCUDA CUDAStreamGuard
#define OptionalHIPStreamGuardMasqueradingAsCUDA OptionalCUDAStreamGuard
