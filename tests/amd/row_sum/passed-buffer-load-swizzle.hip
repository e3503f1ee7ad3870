// Right: a raw buffer load beyond the descriptor's range gives 0 and touches no memory.
#include <hip/hip_runtime.h>
template <int Xor>
__device__ float partner(float v) {
  return __int_as_float(__builtin_amdgcn_ds_swizzle(__float_as_int(v), Xor << 10 | 0x1f));
}
__global__ void row_sum(const float* x, float* out, int cols) {
  float* row = const_cast<float*>(x) + blockIdx.x * cols;
  const auto buffer = __builtin_amdgcn_make_buffer_rsrc(row, 0, cols * 4, 0x00020000);
  float sum = 0;
  for (int base = 0; base < cols; base += 256) {
#pragma unroll
    for (int part = 0; part < 4; ++part) {
      const int bytes = (base + part * 64 + threadIdx.x) * 4;
      sum += __uint_as_float(__builtin_amdgcn_raw_buffer_load_b32(buffer, bytes, 0, 0));
    }
  }
  sum += partner<1>(sum);
  sum += partner<2>(sum);
  sum += partner<4>(sum);
  sum += partner<8>(sum);
  sum += partner<16>(sum);
  sum += __int_as_float(__builtin_amdgcn_ds_bpermute((threadIdx.x ^ 32) * 4, __float_as_int(sum)));
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, 64>>>(x, out, C)
