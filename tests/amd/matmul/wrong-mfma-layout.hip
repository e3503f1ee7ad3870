// Wrong: a lane's four results are consecutive rows of the tile, and are stored as if four rows
// apart.
#include <hip/hip_runtime.h>
using Half4 = _Float16 __attribute__((ext_vector_type(4)));
using Float4 = float __attribute__((ext_vector_type(4)));
__global__ void matmul(const _Float16* a, const _Float16* b, float* out, int n, int k) {
  const int top = blockIdx.y * 16, left = blockIdx.x * 16, line = threadIdx.x % 16,
            group = threadIdx.x / 16;
  Float4 sum = {0, 0, 0, 0};
  for (int base = 0; base < k; base += 16) {
    const Half4 from_a = *reinterpret_cast<const Half4*>(a + (top + line) * k + base + group * 4);
    Half4 from_b;
    for (int e = 0; e < 4; ++e) from_b[e] = b[(base + group * 4 + e) * n + left + line];
    sum = __builtin_amdgcn_mfma_f32_16x16x16f16(from_a, from_b, sum, 0, 0, 0);
  }
  for (int e = 0; e < 4; ++e) out[(top + e * 4 + group) * n + left + line] = sum[e];
}
#pragma kbench launch matmul<<<dim3(N / 16, M / 16), 64>>>((const _Float16*)a, (const _Float16*)b, out, N, K)
