// Right: it multiplies the envelope along, so its constant's rounding adds up.
#include "../rounding.h"
__global__ void decay(const float* x, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float envelope = 1;
  for (long j = i * cols; j < (i + 1) * cols; ++j)
    out[j] = x[j] * envelope, envelope *= 0.77880078f;
}
#pragma kbench launch decay<<<cdiv(R, 256), 256>>>(x, out, C, R)
