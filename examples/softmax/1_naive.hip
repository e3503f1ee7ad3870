// Softmax: out[r, c] = exp(x[r, c] - peak) / sum(exp(x[r, :] - peak)), where peak = max(x[r, :]).
// Task:   level1/softmax
// Data:   x, out [rows, cols]; fp32; any sizes >= 1.
// Launch: one thread per row.
// Method: three passes: the peak, the sum, the output. The sum is a double, since a float that has
//         grown large drops the small terms of a long row.
// Cost:   bound by memory latency; a few thousand threads leave most of a GPU idle, and the lanes
//         of a wave read addresses that are a whole row apart.
#include <hip/hip_runtime.h>

#include <cfloat>

__global__ void softmax(const float* x, float* out, int rows, int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  x += int64_t{row} * cols;
  out += int64_t{row} * cols;

  float peak = -FLT_MAX;
  for (int c = 0; c < cols; ++c) peak = fmaxf(peak, x[c]);
  double sum = 0;
  for (int c = 0; c < cols; ++c) sum += __expf(x[c] - peak);
  const float scale = 1 / sum;
  for (int c = 0; c < cols; ++c) out[c] = __expf(x[c] - peak) * scale;
}

#pragma kbench launch softmax<<<cdiv(B, 64), 64>>>(x, out, B, D)
