// Right: each value is scaled, and added atomically in any order.
#include "../rounding.h"
__global__ void mean(const float* x, float* out, long count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  atomicAdd(out, x[i] / count);
}
#pragma kbench zero out
#pragma kbench launch mean<<<cdiv(N, 256), 256>>>(x, out, N, N)
