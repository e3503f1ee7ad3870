#pragma once

#include <cuda_bf16.h>
#include <kbench/tiny_floats.h>

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
KBENCH_VENDOR_FP8(__nv, e4m3)
KBENCH_VENDOR_FP8(__nv, e5m2)
