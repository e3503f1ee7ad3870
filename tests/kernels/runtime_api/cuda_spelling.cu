#include <cuda_runtime.h>

#define API(name) cuda##name
using Properties = cudaDeviceProp;
constexpr cudaDeviceAttr kUnitsAttribute = cudaDevAttrMultiProcessorCount;

#include "calls.h"
