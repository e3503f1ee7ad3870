// Wrong: 256 wraps to 0, which is 255 steps from the answer, not one.
#include "../rounding.h"
__global__ void brighten(const float* x, unsigned char* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = int(rintf(x[i] * 256)) & 255;
}
#pragma kbench launch brighten<<<cdiv(N, 256), 256>>>(x, out, N)
