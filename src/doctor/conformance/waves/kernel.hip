// For each row: the sum of |x|, the largest |x|, and the count of x > 0. Each wave reduces its own
// elements, whether it has 32 lanes or 64, and waves combine through atomics.
#include <hip/hip_runtime.h>

constexpr int kThreads = 128;

__global__ void reduce(const float* x, float* total, int* peak_bits, int* counts, int cols) {
  const int row = blockIdx.y;
  const int col = blockIdx.x * kThreads + threadIdx.x;
  const float value = col < cols ? x[row * cols + col] : 0.0f;

  float sum = fabsf(value);
  float largest = sum;
  for (int distance = warpSize / 2; distance > 0; distance /= 2) {
    sum += __shfl_down(sum, distance);
    largest = fmaxf(largest, __shfl_xor(largest, distance));
  }
  sum = __shfl(sum, 0);
  const int count = __popcll(__ballot(value > 0));

  // The last lane reports, so the broadcast matters.
  if (static_cast<int>(threadIdx.x) % warpSize != warpSize - 1) return;
  atomicAdd(&total[row], sum);
  atomicAdd(&counts[row], count);
  atomicMax(&peak_bits[row], __float_as_int(largest));  // Positive floats order as their bits do.
}

__global__ void finish(const int* peak_bits, const int* counts, float* peak, long long* positives) {
  peak[threadIdx.x] = __int_as_float(peak_bits[threadIdx.x]);
  positives[threadIdx.x] = counts[threadIdx.x];
}

#pragma kbench scratch int tallies[2 * R]
#pragma kbench zero tallies
#pragma kbench zero total
#pragma kbench launch reduce<<<dim3(cdiv(C, kThreads), R, 1), kThreads>>>(x, total, tallies, \
                                                                          tallies + R, C)
#pragma kbench launch finish<<<1, R>>>(tallies, tallies + R, peak, positives)
