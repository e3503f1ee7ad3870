// Right: 16 parts of each sum are added atomically.
#include "../rounding.h"
__global__ void product(const float* a, const float* b, float* out, int depth, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const long at = i / 16;
  float sum = 0;
  for (int j = i % 16; j < depth; j += 16)
    sum += a[at / cols * depth + j] * b[j * cols + at % cols];
  atomicAdd(out + at, sum);
}
#pragma kbench zero out
#pragma kbench launch product<<<cdiv(M * N * 16, 256), 256>>>(a, b, out, K, N, M * N * 16)
