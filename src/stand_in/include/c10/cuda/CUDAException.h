#pragma once

#include <c10/util/Exception.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

#define C10_CUDA_CHECK(...)                                                                     \
  do {                                                                                          \
    const cudaError_t kbench_error = __VA_ARGS__;                                               \
    TORCH_CHECK(kbench_error == cudaSuccess, "CUDA error: ", cudaGetErrorString(kbench_error)); \
  } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_CUDA_ERROR_HANDLED(...) __VA_ARGS__
#define C10_CUDA_CLEAR_ERROR() static_cast<void>(cudaGetLastError())
#define C10_CUDA_IGNORE_ERROR(...)                            \
  do {                                                        \
    if ((__VA_ARGS__) != cudaSuccess) C10_CUDA_CLEAR_ERROR(); \
  } while (0)
#define C10_CUDA_CHECK_WARN C10_CUDA_IGNORE_ERROR

#define C10_HIP_CHECK C10_CUDA_CHECK
#define C10_HIP_CHECK_WARN C10_CUDA_CHECK_WARN
#define C10_HIP_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
