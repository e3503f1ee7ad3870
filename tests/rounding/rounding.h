// What the kernels of these tasks share: roundings, and a GPU's fast functions with their errors.
#pragma once
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

using bf16 = __hip_bfloat16;

// For blocks of 256 threads.
__device__ inline long thread_index() { return blockIdx.x * 256L + threadIdx.x; }

__device__ inline float wide(bf16 v) { return __bfloat162float(v); }
__device__ inline float wide(__half v) { return __half2float(v); }

// The nearest value of a narrower type.
__device__ inline float as_bf16(float v) { return wide(__float2bfloat16(v)); }
__device__ inline float as_fp16(float v) { return wide(__float2half(v)); }
__device__ inline float as_tf32(float v) {
  return __uint_as_float((__float_as_uint(v) + 0x1000) & ~0x1fffu);
}

// Conversions that round toward zero, for values in the type's normal range.
__device__ inline bf16 truncated_bf16(float v) {
  return __float2bfloat16(__uint_as_float(__float_as_uint(v) & ~0xffffu));
}
__device__ inline __half truncated_fp16(float v) {
  return __float2half(__uint_as_float(__float_as_uint(v) & ~0x1fffu));
}

__device__ inline float flushed(float v) { return fabsf(v) < 0x1p-126f ? 0.f : v; }

// In [-1, 1), and the same for the same argument, as a hardware function's error is.
__device__ inline float jitter(float v) { return int(__float_as_uint(v) * 2654435761u) * 0x1p-31f; }

// The CPU device's __expf, __logf, __sinf and __cosf are exact, so these stand for a GPU's. The
// first rounds its argument and is a few ulps off; the others have an absolute error of 2^-22.
__device__ inline float fast_exp(float v) {
  return flushed(exp2f(v * 1.44269504f) * (1 + 0x1p-22f * jitter(v)));
}
__device__ inline float fast_log(float v) { return logf(v) + 0x1p-22f * jitter(v); }
__device__ inline float fast_sin(float v) { return sinf(v) + 0x1p-22f * jitter(v); }
__device__ inline float fast_cos(float v) { return cosf(v) + 0x1p-22f * jitter(v); }
