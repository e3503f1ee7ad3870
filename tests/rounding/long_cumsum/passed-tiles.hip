// Right: it scans tiles of 256, and adds what came before each.
#include "../rounding.h"
__global__ void scan(const float* x, const float* steps, float* rising, float* walk, long cols,
                     long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum_before = 0, position_before = 0, sum = 0, position = 0;
  for (long j = 0; j < cols; ++j) {
    if (j % 256 == 0) sum_before += sum, position_before += position, sum = position = 0;
    rising[i * cols + j] = sum_before + (sum += x[i * cols + j]);
    walk[i * cols + j] = position_before + (position += steps[i * cols + j]);
  }
}
#pragma kbench launch scan<<<cdiv(R, 256), 256>>>(x, steps, rising, walk, C, R)
