// Wrong: it raises every scale below 1 to 1, so half of the rows are far too large.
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
  out[i] = sum * fmaxf(expf(level[i / cols]), 1.f);
}
#pragma kbench launch product<<<cdiv(M * N, 256), 256>>>(a, b, level, out, K, N, M * N)
