// Softmax: out[r, c] = exp(x[r, c] - peak) / sum(exp(x[r, :] - peak)), where peak = max(x[r, :]).
// Task:   level1/softmax
// Data:   x, out [rows, cols]; fp32; any sizes >= 1.
// Launch: one block of 256 threads per row.
// Method: one pass finds both the peak and the sum. A thread sums against its own peak so far, and
//         rescales the sum as that peak rises.
// Cost:   bound by memory bandwidth; reads x twice and writes out once.
#include <hip/hip_runtime.h>

#include <cfloat>

#include "block_reduce.h"

constexpr int kThreads = 256;

__global__ void softmax(const float* __restrict__ x, float* __restrict__ out, int cols) {
  x += int64_t{blockIdx.x} * cols;
  out += int64_t{blockIdx.x} * cols;

  float own_peak = -FLT_MAX;
  float sum = 0;
#pragma unroll 4
  for (int c = threadIdx.x; c < cols; c += kThreads) {
    const float higher = fmaxf(own_peak, x[c]);
    sum = sum * __expf(own_peak - higher) + __expf(x[c] - higher);
    own_peak = higher;
  }
  const float peak = block_max(own_peak);
  const float scale = 1 / block_sum(sum * __expf(own_peak - peak));

  for (int c = threadIdx.x; c < cols; c += kThreads) out[c] = __expf(x[c] - peak) * scale;
}

#pragma kbench launch softmax<<<B, kThreads>>>(x, out, D)
