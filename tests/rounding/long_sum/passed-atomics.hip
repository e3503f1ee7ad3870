// Right: 256 partial sums a row are added atomically.
#include "../rounding.h"
__global__ void sums(const float* x, float* total, float* squares, long cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const long row = i / 256;
  float sum = 0, sum_of_squares = 0;
  for (long j = i % 256; j < cols; j += 256) {
    const float v = x[row * cols + j];
    sum += v;
    sum_of_squares += v * v;
  }
  atomicAdd(total + row, sum);
  atomicAdd(squares + row, sum_of_squares);
}
#pragma kbench zero total
#pragma kbench zero squares
#pragma kbench launch sums<<<cdiv(R * 256, 256), 256>>>(x, total, squares, C, R * 256)
