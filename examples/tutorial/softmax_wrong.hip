// Softmax: out[r, c] = exp(x[r, c]) / sum(exp(x[r, :])).
// Task:   level1/softmax
// Data:   x, out [rows, cols]; fp32.
// Launch: one thread per row.
// Method: the formula as written, which is wrong in fp32. The tutorial finds out why.
#include <hip/hip_runtime.h>

__global__ void softmax(const float* x, float* out, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  x += int64_t{row} * cols;
  out += int64_t{row} * cols;

  double sum = 0;
  for (int c = 0; c < cols; ++c) sum += __expf(x[c]);
  const float scale = 1 / sum;
  for (int c = 0; c < cols; ++c) out[c] = __expf(x[c]) * scale;
}

#pragma kbench launch softmax<<<cdiv(B, 64), 64>>>(x, out, B, D)
