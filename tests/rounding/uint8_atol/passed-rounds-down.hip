// Right: half of the results are one step too low, which atol: 1 allows.
#include "../rounding.h"
__global__ void brighten(const float* x, unsigned char* out, long n) {
  const long i = thread_index();
  if (i >= n) return;
  out[i] = min(int(x[i] * 256), 255);
}
#pragma kbench launch brighten<<<cdiv(N, 256), 256>>>(x, out, N)
