#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

// For pointers and signatures: the host converts none of these.
// clang-format off
using __hip_fp8_storage_t = unsigned char;
using __hip_fp8x2_storage_t = unsigned short;
using __hip_fp8x4_storage_t = unsigned;
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
#define KBENCH_FP8(format)                                      \
  struct __hip_fp8_##format { __hip_fp8_storage_t __x; };       \
  struct __hip_fp8x2_##format { __hip_fp8x2_storage_t __x; };   \
  struct __hip_fp8x4_##format { __hip_fp8x4_storage_t __x; };
KBENCH_FP8(e4m3) KBENCH_FP8(e5m2) KBENCH_FP8(e4m3_fnuz) KBENCH_FP8(e5m2_fnuz)
#undef KBENCH_FP8
    // clang-format on
