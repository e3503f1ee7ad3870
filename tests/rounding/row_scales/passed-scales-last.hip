// Right: it scales each sum, where the reference scales the terms.
#include "../rounding.h"
__global__ void product(const float* a, const float* b, const float* level, float* out, int depth,
                        int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < depth; ++j) {
    const float p = a[i / cols * depth + j], q = b[j * cols + i % cols];
    sum += p * q;
  }
  out[i] = sum * fast_exp(level[i / cols]);
}
#pragma kbench launch product<<<cdiv(M * N, 256), 256>>>(a, b, level, out, K, N, M * N)
