// Right: one result goes through fp32 and the other is 2 off, as the tolerances allow.
#include "../rounding.h"
__global__ void integers(const long long* x, long long* near, long long* square, long n) {
  const long i = thread_index();
  if (i >= n) return;
  near[i] = float(x[i]) * 1000;
  square[i] = x[i] * x[i] + 2;
}
#pragma kbench launch integers<<<cdiv(N, 256), 256>>>(x, near, square, N)
