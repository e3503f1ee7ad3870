#pragma once

#include <kbench/cuda/api.h>
#include <kbench/cuda/hip_names.h>
#include <kbench/cuda/qualifiers.h>
#include <kbench/cuda/typed_api.h>
#include <kbench/cuda/unsupported_api.h>
#include <kbench/cuda/vectors.h>

#if !defined(CUDART_VERSION) && !defined(__HIP_PLATFORM_AMD__)
#define CUDART_VERSION 13000
#endif
