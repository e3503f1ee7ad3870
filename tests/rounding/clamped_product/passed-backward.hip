// Right: in another order, a sum near the edge may land on its other side.
#include "../rounding.h"
__global__ void product(const float* a, const float* b, float* sparse, float* clamped, int depth,
                        int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (int j = depth - 1; j >= 0; --j) sum += a[i / cols * depth + j] * b[j * cols + i % cols];
  sparse[i] = fmaxf(sum - 3, 0.f);
  clamped[i] = fminf(fmaxf(sum, 0.f), 0.01f);
}
#pragma kbench launch product<<<cdiv(M * N, 256), 256>>>(a, b, sparse, clamped, K, N, M * N)
