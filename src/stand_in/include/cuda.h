#pragma once

#include <kbench/cuda/unsupported.h>
#include <stdint.h>
#include <stdlib.h>

#if !defined(CUDA_VERSION) && !defined(__HIP_PLATFORM_AMD__)
#define CUDA_VERSION 13000
#endif

// The driver API, which files include far more often than they call it.
enum CUresult { CUDA_SUCCESS };
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUstream = cudaStream_t;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;

// clang-format off
#define KBENCH_DRIVER(name) KBENCH_UNSUPPORTED(CUresult, name, "of CUDA's driver API")
inline namespace kbench_stand_in {
KBENCH_DRIVER(cuInit) KBENCH_DRIVER(cuDeviceGet) KBENCH_DRIVER(cuGetErrorString)
KBENCH_DRIVER(cuMemAlloc) KBENCH_DRIVER(cuMemFree) KBENCH_DRIVER(cuLaunchKernel)
KBENCH_DRIVER(cuModuleLoadData) KBENCH_DRIVER(cuModuleGetFunction)
}  // namespace kbench_stand_in
#undef KBENCH_DRIVER
// clang-format on
