// Wrong: the envelope stays at 1e-7 from column 64 on, where it should go on falling.
#include "../rounding.h"
__global__ void decay(const float* x, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  for (int j = 0; j < cols; ++j) out[i * cols + j] = x[i * cols + j] * expf(-0.25f * min(j, 64));
}
#pragma kbench launch decay<<<cdiv(R, 256), 256>>>(x, out, C, R)
