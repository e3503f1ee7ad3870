#pragma once

#include <c10/core/Device.h>
#include <c10/cuda/CUDAException.h>

namespace c10::cuda {
inline namespace kbench_stand_in {

inline DeviceIndex device_count() noexcept { return 1; }
inline DeviceIndex current_device() { return 0; }
inline void set_device(DeviceIndex device) { C10_CUDA_CHECK(cudaSetDevice(device)); }
inline void device_synchronize() {}
inline void stream_synchronize(cudaStream_t) {}

}  // namespace kbench_stand_in
}  // namespace c10::cuda

// On ROCm, PyTorch's sources are hipified, and a file may use either spelling.
// clang-format off
namespace c10::hip { using namespace c10::cuda; }
namespace at::cuda { using namespace c10::cuda; }
namespace at::hip { using namespace at::cuda; }
// clang-format on
