// Wrong: it is 0.2% off, where rtol is 0.1%.
#include "../rounding.h"
__global__ void integers(const long long* x, long long* near, long long* square, long n) {
  const long i = thread_index();
  if (i >= n) return;
  near[i] = x[i] * 1002;
  square[i] = x[i] * x[i];
}
#pragma kbench launch integers<<<cdiv(N, 256), 256>>>(x, near, square, N)
