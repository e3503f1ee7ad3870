// Wrong: the scores beside -inf are 1% too large.
#include "../rounding.h"
__global__ void scores(const float* x, const float* draw, const float* mask, float* infinite,
                       float* lowest, float* sentinel, float* added, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float y = x[i] * (1.f / 3);
  infinite[i] = draw[i] < 0.5f ? -INFINITY : 1.01f * y;
  lowest[i] = draw[i] < 0.9f ? -3.40282347e38f : y;
  sentinel[i] = i == 0 ? 1e30f : y;
  added[i] = y + mask[i];
}
#pragma kbench launch scores<<<cdiv(T * T, 256), 256>>> \
    (x, draw, mask, infinite, lowest, sentinel, added, T * T)
