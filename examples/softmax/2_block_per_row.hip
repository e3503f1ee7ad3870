// Softmax: out[r, c] = exp(x[r, c] - peak) / sum(exp(x[r, :] - peak)), where peak = max(x[r, :]).
// Task:   level1/softmax
// Data:   x, out [rows, cols]; fp32; any sizes >= 1.
// Launch: one block of 256 threads per row.
// Method: a block shares the row. Neighbouring lanes read neighbouring elements, and the threads
//         combine their peaks and their sums. Each sum is now short enough for a float.
// Cost:   bound by memory bandwidth; reads x three times and writes out once.
#include <hip/hip_runtime.h>

#include <cfloat>

#include "block_reduce.h"

constexpr int kThreads = 256;

__global__ void softmax(const float* __restrict__ x, float* __restrict__ out, int cols) {
  x += int64_t{blockIdx.x} * cols;
  out += int64_t{blockIdx.x} * cols;

  float peak = -FLT_MAX;
  for (int c = threadIdx.x; c < cols; c += kThreads) peak = fmaxf(peak, x[c]);
  peak = block_max(peak);

  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += kThreads) sum += __expf(x[c] - peak);
  const float scale = 1 / block_sum(sum);

  for (int c = threadIdx.x; c < cols; c += kThreads) out[c] = __expf(x[c] - peak) * scale;
}

#pragma kbench launch softmax<<<B, kThreads>>>(x, out, D)
