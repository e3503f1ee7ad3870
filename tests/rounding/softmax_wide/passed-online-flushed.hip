// Right: one pass with a fast exp, and subnormal results flushed to zero.
#include "../rounding.h"
__global__ void softmax(const float* x, float* out, float* logs, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float top = x[i * cols], sum = 0;
  for (long j = i * cols; j < (i + 1) * cols; ++j) {
    const float next = fmaxf(top, x[j]);
    sum = sum * fast_exp(top - next) + fast_exp(x[j] - next);
    top = next;
  }
  for (long j = i * cols; j < (i + 1) * cols; ++j) {
    out[j] = flushed(fast_exp(x[j] - top) * (1 / sum));
    logs[j] = x[j] - top - fast_log(sum);
  }
}
#pragma kbench launch softmax<<<cdiv(R, 256), 256>>>(x, out, logs, C, R)
