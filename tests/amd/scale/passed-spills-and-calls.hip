// Right: 160 live values spill to scratch, around calls to a function that is not inlined.
#include <hip/hip_runtime.h>
constexpr int kHeld = 160;
__device__ __attribute__((noinline)) float affine(float v, float gain, float bias) {
  return v * gain + bias;
}
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int first = blockIdx.x * 64 * kHeld + threadIdx.x;
  float held[kHeld];
#pragma unroll
  for (int e = 0; e < kHeld; ++e) held[e] = affine(x[min(first + e * 64, n - 1)], gain, bias);
#pragma unroll
  for (int e = 0; e < kHeld; ++e) {
    if (first + e * 64 < n) out[first + e * 64] = held[e];
  }
}
#pragma kbench launch scale<<<cdiv(N, 64 * kHeld), 64>>>(x, out, N, gain, bias)
