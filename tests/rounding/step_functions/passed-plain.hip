// Right: it reads every bit, and the low ones change nothing.
#include "../rounding.h"
__global__ void steps(const float* x, const float* y, float* sign, float* whole, float* kept,
                      long long* best, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  long top = i * cols;
  for (long j = i * cols; j < (i + 1) * cols; ++j) {
    sign[j] = (x[j] > 0) - (x[j] < 0);
    whole[j] = floorf(x[j]);
    kept[j] = x[j] > y[j] ? y[j] : 0.f;
    if (x[j] > x[top]) top = j;
  }
  best[i] = top - i * cols;
}
#pragma kbench launch steps<<<cdiv(R, 256), 256>>>(x, y, sign, whole, kept, best, C, R)
