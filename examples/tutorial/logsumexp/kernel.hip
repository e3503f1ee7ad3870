// Log-sum-exp: out[r] = peak + log(sum(exp(x[r, :] - peak))), where peak = max(x[r, :]).
// Task:   examples/tutorial/logsumexp
// Data:   x [rows, cols] and out [rows]; fp32; any sizes >= 1.
// Launch: one wave per row, so shuffles alone combine the lanes' values.
// Cost:   bound by memory; reads x twice.
#include <hip/hip_runtime.h>

#include <cfloat>

constexpr int kLanes = KBENCH_WAVE_SIZE;

__global__ void logsumexp(const float* x, float* out, int cols) {
  x += int64_t{blockIdx.x} * cols;

  float peak = -FLT_MAX;
  for (int c = threadIdx.x; c < cols; c += kLanes) peak = fmaxf(peak, x[c]);
  for (int mask = kLanes / 2; mask > 0; mask /= 2) peak = fmaxf(peak, __shfl_xor(peak, mask));

  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += kLanes) sum += expf(x[c] - peak);
  for (int mask = kLanes / 2; mask > 0; mask /= 2) sum += __shfl_xor(sum, mask);

  if (threadIdx.x == 0) out[blockIdx.x] = peak + logf(sum);
}

#pragma kbench launch logsumexp<<<B, kLanes>>>(x, out, D)
