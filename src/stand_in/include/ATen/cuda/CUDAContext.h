#pragma once

#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDAStream.h>
#include <cublasLt.h>

namespace at::cuda {
inline namespace kbench_stand_in {

inline long getNumGPUs() { return 1; }
inline bool is_available() { return true; }

inline cudaDeviceProp* getDeviceProperties(c10::DeviceIndex device) {
  static cudaDeviceProp properties;
  C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, device == -1 ? 0 : device));
  return &properties;
}
inline cudaDeviceProp* getCurrentDeviceProperties() { return getDeviceProperties(0); }
inline int warp_size() { return getCurrentDeviceProperties()->warpSize; }

inline cublasHandle_t getCurrentCUDABlasHandle() { return nullptr; }
inline cublasLtHandle_t getCurrentCUDABlasLtHandle() { return nullptr; }

}  // namespace kbench_stand_in
}  // namespace at::cuda
