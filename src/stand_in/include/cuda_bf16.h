#pragma once

#include <cuda_fp16.h>

KBENCH_NARROW(__nv_bfloat16, __nv_bfloat162, bfloat16, 7)
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat162 = __nv_bfloat162;
using __hip_bfloat16_raw = __nv_bfloat16_raw;
