// Right: its sum starts at 1000, so it keeps about 11 bits of each term.
#include "../rounding.h"
__global__ void offset(const float* x, float* each, float* total, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 1000;
  for (long j = i * cols; j < (i + 1) * cols; ++j) each[j] = x[j] + 1000, sum += x[j];
  total[i] = sum;
}
#pragma kbench launch offset<<<cdiv(R, 256), 256>>>(x, each, total, C, R)
