// Softmax: out[r, c] = exp(x[r, c] - peak) / sum(exp(x[r, :] - peak)), where peak = max(x[r, :]).
// Task:   level1/softmax
// Data:   x, out [rows, cols]; fp32; any sizes >= 1.
// Launch: one block per row: 512 threads if they can hold it, or else 1024.
// Method: the row stays in registers, 32 elements a thread, from the first pass to the second. A
//         longer row goes through them in chunks. The second pass then runs backwards, so it starts
//         with the chunk that is still held, and goes on to those likeliest to be in the cache.
// Cost:   bound by memory bandwidth; writes out once and reads x once, up to 32768 columns.
#include <hip/hip_runtime.h>

#include <cfloat>
#include <cmath>

#include "block_reduce.h"

constexpr int kHeld = 32;

template <int Threads>
__global__ void __launch_bounds__(Threads)
    softmax(const float* __restrict__ x, float* __restrict__ out, int cols) {
  constexpr int kChunk = Threads * kHeld;
  x += int64_t{blockIdx.x} * cols + threadIdx.x;
  out += int64_t{blockIdx.x} * cols + threadIdx.x;
  const int end = cols - static_cast<int>(threadIdx.x);
  const int last = (cols - 1) / kChunk * kChunk;

  // An array stays in registers only if every index is a constant, so each loop is unrolled.
  float held[kHeld];
  const auto load = [&](int start) {
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      held[i] = i * Threads < end - start ? (x + start)[i * Threads] : -INFINITY;
    }
  };

  float own_peak = -FLT_MAX;
  float sum = 0;
  for (int start = 0; start <= last; start += kChunk) {
    load(start);
    const float old_peak = own_peak;
#pragma unroll
    for (int i = 0; i < kHeld; ++i) own_peak = fmaxf(own_peak, held[i]);
    sum *= __expf(old_peak - own_peak);
#pragma unroll
    for (int i = 0; i < kHeld; ++i) sum += __expf(held[i] - own_peak);
  }
  const float peak = block_max(own_peak);
  const float scale = 1 / block_sum(sum * __expf(own_peak - peak));

  for (int start = last; start >= 0; start -= kChunk) {
    if (start != last) load(start);
#pragma unroll
    for (int i = 0; i < kHeld; ++i) {
      if (i * Threads < end - start) (out + start)[i * Threads] = __expf(held[i] - peak) * scale;
    }
  }
}

#pragma kbench let threads = D <= 512 * kHeld ? 512 : 1024
#pragma kbench launch softmax<threads><<<B, threads>>>(x, out, D)
