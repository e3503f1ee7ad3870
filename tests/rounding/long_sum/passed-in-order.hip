// Right: one fp32 sum a row, which late in the row loses the smallest squares whole.
#include "../rounding.h"
__global__ void sums(const float* x, float* total, float* squares, long cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  float sum = 0, sum_of_squares = 0;
  for (long j = 0; j < cols; ++j) {
    const float v = x[i * cols + j];
    sum += v;
    sum_of_squares += v * v;
  }
  total[i] = sum;
  squares[i] = sum_of_squares;
}
#pragma kbench launch sums<<<cdiv(R, 256), 256>>>(x, total, squares, C, R)
