// out = exp(-|x|) + sqrt(|x|), by way of every header that kbench promises on every device.
#include <assert.h>
#include <float.h>
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>

static_assert(sizeof(uint8_t) == 1 && sizeof(std::int16_t) == 2 && sizeof(uint32_t) == 4);
static_assert(sizeof(std::int64_t) == 8 && sizeof(std::size_t) == sizeof(uintptr_t));
static_assert(std::numeric_limits<int>::max() == INT_MAX);
static_assert(std::numeric_limits<float>::max() == FLT_MAX);
static_assert(std::is_same_v<std::conditional_t<true, const float, int>, const float>);
static_assert(std::is_floating_point<float>::value && !std::is_integral_v<float>);

__global__ void use_headers(const float* x, float* out, uint32_t n) {
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  assert(x != nullptr);
  if (std::isnan(x[i])) printf("input %u is not a number\n", i);

  // Each of these bounds leaves a finite value as it is.
  float value = fminf(fmaxf(x[i], -INFINITY), FLT_MAX);
  value = fminf(value, std::numeric_limits<float>::infinity());
  value = fmaxf(value, std::numeric_limits<float>::lowest());
  out[i] = std::exp(-std::fabs(value)) + sqrtf(fabsf(value));
}

#pragma kbench launch use_headers<<<cdiv(N, 64), 64>>>(x, out, N)
