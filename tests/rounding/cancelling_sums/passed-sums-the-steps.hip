// Right: it never forms the sums that cancel, so it is more exact than the reference.
#include "../rounding.h"
__global__ void sums(const float* x, const float* step, float* change, float* centred, int cols,
                     long n) {
  const long i = thread_index();
  if (i >= n) return;
  float before = 0, steps = 0;
  for (long j = (i + 1) * cols - 1; j >= i * cols; --j) before += x[j], steps += step[j];
  change[i] = steps;
  for (long j = i * cols; j < (i + 1) * cols; ++j) centred[j] = x[j] - before / cols;
}
#pragma kbench launch sums<<<cdiv(R, 256), 256>>>(x, step, change, centred, C, R)
