// Undefined: the compiler does not wait for a load made in assembly, and no s_waitcnt precedes its
// use.
#include <hip/hip_runtime.h>
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  float v;
  asm volatile("global_load_dword %0, %1, off" : "=v"(v) : "v"(x + i) : "memory");
  out[i] = v * gain + bias;
}
#pragma kbench launch scale<<<cdiv(N, 256), 256>>>(x, out, N, gain, bias)
