// Wrong: it reads the weights as floats, so the dot product has 7 digits of 16.
#include "../rounding.h"
__global__ void sums(const double* x, const double* w, double* total, double* dot, long cols,
                     long n) {
  const long i = thread_index();
  if (i >= n) return;
  double sum = 0, product = 0;
  for (long j = cols - 1; j >= 0; --j)
    sum += x[i * cols + j], product += x[i * cols + j] * float(w[j]);
  total[i] = 0.1 * sum;
  dot[i] = product;
}
#pragma kbench launch sums<<<cdiv(R, 256), 256>>>(x, w, total, dot, C, R)
