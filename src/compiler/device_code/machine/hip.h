// HIP's own headers, as hipcc reads them, in place of hipRTC's built-in one.
// clang-format off
#include <__clang_hip_runtime_wrapper.h>
#include <hip/hip_runtime.h>
#include <hip/hip_math_constants.h>
#if KBENCH_USES_HALF
#include <hip/hip_fp16.h>
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#else
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;
#endif
// clang-format on
