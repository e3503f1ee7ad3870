// Right: s_barrier counts waves, wherever they stand. One wave fills two LDS buffers and the other
// drains them.
#include <hip/hip_fp16.h>
__device__ void meet() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
__global__ void matmul(const __half* a, const __half* b, float* out, int n, int k) {
  __shared__ float of_a[2][16][16], of_b[2][16][16];
  const int top = blockIdx.y * 16, left = blockIdx.x * 16;
  const int col = threadIdx.x % 16, quad = threadIdx.x % 64 / 16 * 4;
  if (__builtin_amdgcn_readfirstlane(threadIdx.x / 64) == 0) {
    for (int step = 0; step < k / 16; ++step) {
      for (int row = quad; row < quad + 4; ++row) {
        of_a[step % 2][row][col] = __half2float(a[(top + row) * k + step * 16 + col]);
        of_b[step % 2][row][col] = __half2float(b[(step * 16 + row) * n + left + col]);
      }
      __syncthreads();
    }
  } else {
    float sum[4] = {};
    for (int step = 0; step < k / 16; ++step) {
      meet();
      for (int e = 0; e < 4; ++e)
        for (int i = 0; i < 16; ++i) sum[e] += of_a[step % 2][quad + e][i] * of_b[step % 2][i][col];
    }
    for (int e = 0; e < 4; ++e) out[(top + quad + e) * n + left + col] = sum[e];
  }
}
#pragma kbench launch matmul<<<dim3(N / 16, M / 16), 128>>>(a, b, out, N, K)
