// Right: it subtracts each row's log-sum-exp, which is rounded at the size of the logits.
#include "../rounding.h"
__global__ void softmax(const float* x, float* out, float* logs, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float top = -INFINITY, sum = 0;
  for (long j = i * cols; j < (i + 1) * cols; ++j) top = fmaxf(top, x[j]);
  for (long j = i * cols; j < (i + 1) * cols; ++j) sum += expf(x[j] - top);
  const float shift = top + logf(sum);
  for (long j = i * cols; j < (i + 1) * cols; ++j)
    logs[j] = x[j] - shift, out[j] = expf(x[j] - shift);
}
#pragma kbench launch softmax<<<cdiv(R, 256), 256>>>(x, out, logs, C, R)
