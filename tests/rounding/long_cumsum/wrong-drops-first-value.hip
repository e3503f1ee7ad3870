// Wrong: the rising sums lack their first term, so the early ones are far off.
#include "../rounding.h"
__global__ void scan(const float* x, const float* steps, float* rising, float* walk, long cols,
                     long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = -x[i * cols], position = 0;
  for (long j = i * cols; j < (i + 1) * cols; ++j) {
    rising[j] = sum += x[j];
    walk[j] = position += steps[j];
  }
}
#pragma kbench launch scan<<<cdiv(R, 256), 256>>>(x, steps, rising, walk, C, R)
