// Right: it sums in fp32, and scales in bf16, so a whole row shares one rounding.
#include "../rounding.h"
__global__ void normalise(const bf16* x, const bf16* gain, bf16* out, int cols, long n) {
  const long i = thread_index();
  if (i >= n) return;
  const bf16* row = x + i * cols;
  float squares = 0;
  for (int j = 0; j < cols; ++j) squares += wide(row[j]) * wide(row[j]);
  const float scale = as_bf16(rsqrtf(squares / cols + 1e-5f));
  for (int j = 0; j < cols; ++j)
    out[i * cols + j] = __float2bfloat16(as_bf16(wide(row[j]) * scale) * wide(gain[j]));
}
#pragma kbench launch normalise<<<cdiv(R, 256), 256>>>(x, gain, out, C, R)
