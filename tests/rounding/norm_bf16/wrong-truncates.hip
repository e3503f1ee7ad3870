// Wrong: it computes in fp32 and then truncates, so every row comes out too small.
#include "../rounding.h"
__global__ void normalise(const bf16* x, const bf16* gain, bf16* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const bf16* row = x + i * cols;
  float squares = 0;
  for (int j = 0; j < cols; ++j) squares += wide(row[j]) * wide(row[j]);
  const float scale = rsqrtf(squares / cols + 1e-5f);
  for (int j = 0; j < cols; ++j)
    out[i * cols + j] = truncated_bf16(wide(row[j]) * scale * wide(gain[j]));
}
#pragma kbench launch normalise<<<cdiv(R, 256), 256>>>(x, gain, out, C, R)
