#pragma once

#include <kbench/cuda/vectors.h>

// What a __host__ __device__ function may name, so long as the host never calls it.
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
#ifdef KBENCH_WAVE_SIZE
constexpr int warpSize = KBENCH_WAVE_SIZE;
#else
extern const int warpSize;
#endif

// clang-format off
#define KBENCH_DEVICE_ONLY __attribute__((error("host code cannot call a __device__ function")))
#define KBENCH_GIVES(Result, name) \
  template <class... Arguments> KBENCH_DEVICE_ONLY Result name(Arguments...);
#define KBENCH_KEEPS(name) \
  template <class Type, class... Rest> KBENCH_DEVICE_ONLY Type name(Type, Rest...);
#define KBENCH_READS(name) \
  template <class Type, class... Rest> KBENCH_DEVICE_ONLY Type name(const Type*, Rest...);
KBENCH_GIVES(void, __syncthreads) KBENCH_GIVES(void, __syncwarp) KBENCH_GIVES(void, __threadfence)
KBENCH_GIVES(float, __fdividef) KBENCH_GIVES(float, __saturatef) KBENCH_GIVES(float, __fmaf_rn)
KBENCH_GIVES(float, __fadd_rn) KBENCH_GIVES(float, __fsub_rn) KBENCH_GIVES(float, __fmul_rn)
KBENCH_GIVES(float, __fdiv_rn) KBENCH_GIVES(float, __frcp_rn) KBENCH_GIVES(float, __fsqrt_rn)
KBENCH_GIVES(float, __frsqrt_rn) KBENCH_GIVES(float, __int_as_float)
KBENCH_GIVES(float, __uint_as_float) KBENCH_GIVES(double, __longlong_as_double)
KBENCH_GIVES(int, __float_as_int) KBENCH_GIVES(unsigned, __float_as_uint)
KBENCH_GIVES(long long, __double_as_longlong) KBENCH_GIVES(unsigned, __umulhi)
KBENCH_GIVES(int, __clz) KBENCH_GIVES(int, __ffs) KBENCH_GIVES(int, __popc)
KBENCH_KEEPS(__shfl) KBENCH_KEEPS(__shfl_up) KBENCH_KEEPS(__shfl_down) KBENCH_KEEPS(__shfl_xor)
KBENCH_READS(__ldg) KBENCH_READS(atomicAdd) KBENCH_READS(atomicCAS) KBENCH_READS(atomicExch)
#undef KBENCH_READS
#undef KBENCH_KEEPS
#undef KBENCH_GIVES
#undef KBENCH_DEVICE_ONLY
    // clang-format on
