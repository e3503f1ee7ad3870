#include <hip/hip_runtime.h>

#define API(name) hip##name
using Properties = hipDeviceProp_t;
constexpr hipDeviceAttribute_t kUnitsAttribute = hipDeviceAttributeMultiprocessorCount;

#include "calls.h"
