#pragma once

#include <kbench/cuda/api.h>

// What the runtime API's functions share.
namespace kbench::stand_in {

// Gives the error back, having kept it for cudaGetLastError.
cudaError_t fail_with(cudaError_t error);

const cudaDeviceProp& device_properties();

}  // namespace kbench::stand_in
