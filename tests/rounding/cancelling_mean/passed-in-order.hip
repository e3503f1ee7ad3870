// Right: one thread adds every value in fp32.
#include "../rounding.h"
__global__ void mean(const float* x, float* out, long count, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0;
  for (long j = 0; j < count; ++j) sum += x[j];
  *out = sum / count;
}
#pragma kbench launch mean<<<cdiv(1, 256), 256>>>(x, out, N, 1)
