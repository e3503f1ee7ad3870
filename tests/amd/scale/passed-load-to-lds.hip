// Right: each wave copies 64 floats straight into LDS, and waits for them before the block's
// barrier.
#include <hip/hip_runtime.h>
using Global = __attribute__((address_space(1))) void*;
using Lds = __attribute__((address_space(3))) void*;
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  __shared__ float tile[256];
  const int base = blockIdx.x * 256, t = threadIdx.x;
  // The LDS address is the wave's: lane l lands 4 * l bytes after it.
  __builtin_amdgcn_global_load_lds((Global)(x + min(base + t, n - 1)), (Lds)(tile + t / 64 * 64), 4,
                                   0, 0);
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
  __syncthreads();
  const int other = 255 - t;
  if (base + other < n) out[base + other] = tile[other] * gain + bias;
}
#pragma kbench launch scale<<<cdiv(N, 256), 256>>>(x, out, N, gain, bias)
