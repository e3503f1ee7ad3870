// The kernel that ends a product whose K was split: out = Activation::apply(sum of parts + bias).
// Launch: cdiv(rows * cols, kSplitThreads) blocks of kSplitThreads threads. The bias may be null.
#pragma once

#include <hip/hip_runtime.h>

namespace kb {

struct NoActivation {
  static __device__ __forceinline__ float apply(float z) { return z; }
};

constexpr int kSplitThreads = 256;

// One thread per result. Only small results are split, so they are still in the cache.
template <class Activation>
__global__ void __launch_bounds__(kSplitThreads)
    add_splits(const float* __restrict__ partial, const float* __restrict__ bias,
               float* __restrict__ out, int rows, int cols, int splits) {
  const int count = rows * cols;
  const int index = blockIdx.x * kSplitThreads + threadIdx.x;
  if (index >= count) return;
  float sum = 0.0f;
  for (int split = 0; split < splits; ++split) sum += partial[split * count + index];
  out[index] = Activation::apply(bias ? sum + bias[index % cols] : sum);
}

}  // namespace kb
