#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <kbench/tiny_floats.h>

using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned;
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
KBENCH_VENDOR_FP8(__hip, e4m3)
KBENCH_VENDOR_FP8(__hip, e5m2)
KBENCH_VENDOR_FP8(__hip, e4m3_fnuz)
KBENCH_VENDOR_FP8(__hip, e5m2_fnuz)
