// Right: three bf16 products keep about 16 bits of each fp32 one, well within 1e-4.
#include "../rounding.h"
__global__ void product(const float* a, const float* b, float* out, int depth, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < depth; ++j) {
    const float p = a[i / cols * depth + j], q = b[j * cols + i % cols];
    const float p_high = as_bf16(p), p_low = as_bf16(p - p_high);
    const float q_high = as_bf16(q), q_low = as_bf16(q - q_high);
    sum += p_low * q_high + p_high * q_low + p_high * q_high;
  }
  out[i] = sum;
}
#pragma kbench launch product<<<cdiv(M * N, 256), 256>>>(a, b, out, K, N, M * N)
