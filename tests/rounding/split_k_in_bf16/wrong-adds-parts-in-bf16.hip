// Wrong: the task asks for an fp32 sum; adding 64 parts in bf16 costs 6 times one rounding.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>
using bf16 = __hip_bfloat16;
__device__ float rounded(float v) { return __bfloat162float(__float2bfloat16(v)); }
__global__ void product(const bf16* a, const bf16* b, bf16* out, int depth, int cols, long n) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i >= n) return;
  constexpr int kSplits = 64;
  float total = 0;
  for (int split = 0; split < kSplits; ++split) {
    float part = 0;
    for (int j = split; j < depth; j += kSplits)
      part += __bfloat162float(a[i / cols * depth + j]) * __bfloat162float(b[j * cols + i % cols]);
    total = rounded(total + rounded(part));
  }
  out[i] = __float2bfloat16(total);
}
#pragma kbench launch product<<<cdiv(numel(out), 256), 256>>>(a, b, out, K, N, numel(out))
