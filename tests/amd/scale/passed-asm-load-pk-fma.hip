// Right: assembly loads two elements, waits for both, and scales them with one packed instruction.
#include <hip/hip_runtime.h>
using Pair = float __attribute__((ext_vector_type(2)));
__global__ void scale(const float* x, float* out, int n, float gain, float bias) {
  const int i = (blockIdx.x * 256 + threadIdx.x) * 2;
  if (i >= n) return;
  float first, second;
  asm volatile(
      "global_load_dword %0, %2, off\n"
      "global_load_dword %1, %3, off\n"
      "s_waitcnt vmcnt(0)"
      : "=&v"(first), "=&v"(second)
      : "v"(x + i), "v"(x + min(i + 1, n - 1))
      : "memory");
  const Pair in = {first, second}, gains = {gain, gain}, biases = {bias, bias};
  Pair result;
  asm("v_pk_fma_f32 %0, %1, %2, %3" : "=v"(result) : "v"(in), "v"(gains), "v"(biases));
  out[i] = result[0];
  if (i + 1 < n) out[i + 1] = result[1];
}
#pragma kbench launch scale<<<cdiv(N, 512), 256>>>(x, out, N, gain, bias)
