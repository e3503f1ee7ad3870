#pragma once

#include <torch/types.h>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10

namespace torch::cuda {
inline namespace kbench_stand_in {

inline bool is_available() { return true; }
inline c10::DeviceIndex device_count() { return 1; }
// Steps are replayed in order, on one stream.
inline void synchronize(int64_t = -1) {}

}  // namespace kbench_stand_in
}  // namespace torch::cuda
