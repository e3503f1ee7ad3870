#pragma once

#include <cuda_runtime.h>
#include <hip/hip_vector_types.h>
#include <kbench/cuda/mixed_extremes.h>
#include <stdint.h>

#include <algorithm>
#include <limits>

using uchar = unsigned char;

// Types that are built into hipcc.
#ifdef __x86_64__
#define __fp16 _Float16
#ifndef __BFLT16_MAX__
#include <kbench/cuda/narrow.h>
struct __bf16{KBENCH_NARROW_MEMBERS(__bf16, bits, 7, )};
#endif
#endif
