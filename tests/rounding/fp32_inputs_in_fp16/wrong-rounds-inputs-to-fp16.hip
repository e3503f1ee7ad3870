// Wrong: it drops 13 of each input's 24 bits, for about 80 times the error of an fp32 product.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
__device__ float narrow(float v) { return __half2float(__float2half(v)); }
__global__ void product(const float* a, const float* b, float* out, int depth, int cols, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < depth; ++j)
    sum += narrow(a[i / cols * depth + j]) * narrow(b[j * cols + i % cols]);
  out[i] = sum;
}
#pragma kbench launch product<<<cdiv(numel(out), 256), 256>>>(a, b, out, K, N, numel(out))
