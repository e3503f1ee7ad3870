// Wrong: each row's largest value is 3 steps too small, beyond atol: 1.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>
__global__ void quantise(const __hip_bfloat16* x, signed char* out, int cols, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i >= n) return;
  float largest = 0;
  for (int c = 0; c < cols; ++c) largest = fmaxf(largest, fabsf(__bfloat162float(x[i * cols + c])));
  const float scale = largest / 127;
  for (int c = 0; c < cols; ++c)
    out[i * cols + c] = rintf(__bfloat162float(x[i * cols + c]) / scale * (124.f / 127));
}
#pragma kbench launch quantise<<<cdiv(R, 256), 256>>>(x, out, C, R)
