// Right: it takes both sums in order, as the reference is written, and subtracts.
#include "../rounding.h"
__global__ void sums(const float* x, const float* step, float* change, float* centred, int cols,
                     long n) {
  const long i = thread_index();
  if (i >= n) return;
  float before = 0, after = 0;
  for (long j = i * cols; j < (i + 1) * cols; ++j) before += x[j], after += x[j] + step[j];
  change[i] = after - before;
  for (long j = i * cols; j < (i + 1) * cols; ++j) centred[j] = x[j] - before / cols;
}
#pragma kbench launch sums<<<cdiv(R, 256), 256>>>(x, step, change, centred, C, R)
