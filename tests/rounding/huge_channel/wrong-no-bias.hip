// Wrong: it forgets the bias, which is as large as every channel but the first.
#include "../rounding.h"
__global__ void normalise(const float* x, const float* bias, float* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const float* row = x + i * cols;
  float mean = 0, squares = 0;
  for (int j = 0; j < cols; ++j) mean += row[j] / cols;
  for (int j = 0; j < cols; ++j) squares += (row[j] - mean) * (row[j] - mean);
  const float scale = rsqrtf(squares / cols + 1e-5f);
  for (int j = 0; j < cols; ++j)
    out[i * cols + j] = (row[j] - mean) * scale * (j == 0 ? 1e6f : 1.f);
}
#pragma kbench launch normalise<<<cdiv(R, 256), 256>>>(x, bias, out, C, R)
