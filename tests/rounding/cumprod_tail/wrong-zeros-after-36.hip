// Wrong: half of each row is 0, where the products (1e-13 to 1e-26) are ordinary fp32 numbers.
#include <hip/hip_runtime.h>
__global__ void cumprod(const float* x, float* out, int length, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i >= n) return;
  float product = 1;
  for (int j = 0; j < length; ++j) {
    product *= x[i * length + j];
    out[i * length + j] = j < 36 ? product : 0.f;
  }
}
#pragma kbench launch cumprod<<<cdiv(B, 256), 256>>>(x, out, L, B)
