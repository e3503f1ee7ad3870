// Wrong: squaring in double is up to 64 off, where atol is 2.
#include "../rounding.h"
__global__ void integers(const long long* x, long long* near, long long* square, long n) {
  const long i = thread_index();
  if (i >= n) return;
  near[i] = x[i] * 1000;
  square[i] = double(x[i]) * double(x[i]);
}
#pragma kbench launch integers<<<cdiv(N, 256), 256>>>(x, near, square, N)
