// The maximum or the sum of one value from each thread of a block, at any wave size.
// The block is one-dimensional and a multiple of 64 threads. All must call, and all get the result.
#pragma once

#include <hip/hip_runtime.h>

template <class Combine>
__device__ float block_reduce(float value, Combine combine) {
  constexpr int kLanes = KBENCH_WAVE_SIZE;
  __shared__ float of_wave[1024 / kLanes];

  for (int mask = kLanes / 2; mask > 0; mask /= 2) value = combine(value, __shfl_xor(value, mask));
  if (threadIdx.x % kLanes == 0) of_wave[threadIdx.x / kLanes] = value;
  __syncthreads();

  const int waves = blockDim.x / kLanes;
  value = of_wave[0];
  for (int wave = 1; wave < waves; ++wave) value = combine(value, of_wave[wave]);
  __syncthreads();  // The next call overwrites of_wave.
  return value;
}

__device__ inline float block_max(float value) {
  return block_reduce(value, [](float a, float b) { return fmaxf(a, b); });
}

__device__ inline float block_sum(float value) {
  return block_reduce(value, [](float a, float b) { return a + b; });
}
