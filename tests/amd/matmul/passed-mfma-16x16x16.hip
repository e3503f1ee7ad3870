// Right: lane l holds K from 4 * (l / 16) on, and gets four rows of column l % 16 of the tile.
#include <hip/hip_runtime.h>
using Half4 = _Float16 __attribute__((ext_vector_type(4)));
using Float4 = float __attribute__((ext_vector_type(4)));
__global__ void matmul(const _Float16* a, const _Float16* b, float* out, int n, int k) {
  const int top = blockIdx.y * 16, left = blockIdx.x * 16, line = threadIdx.x % 16,
            quad = threadIdx.x / 16 * 4;
  Float4 sum = {0, 0, 0, 0};
  for (int base = 0; base < k; base += 16) {
    const Half4 from_a = *reinterpret_cast<const Half4*>(a + (top + line) * k + base + quad);
    Half4 from_b;
    for (int e = 0; e < 4; ++e) from_b[e] = b[(base + quad + e) * n + left + line];
    sum = __builtin_amdgcn_mfma_f32_16x16x16f16(from_a, from_b, sum, 0, 0, 0);
  }
  for (int e = 0; e < 4; ++e) out[(top + quad + e) * n + left + line] = sum[e];
}
#pragma kbench launch matmul<<<dim3(N / 16, M / 16), 64>>>((const _Float16*)a, (const _Float16*)b, out, N, K)
