// Right: on gfx942 v_cvt_pk_fp8_f32 rounds to the nearest even E4M3 FNUZ number; v_med3_f32
// saturates first.
#include <hip/hip_runtime.h>
__device__ float saturated(float v) { return __builtin_amdgcn_fmed3f(v, -240.0f, 240.0f); }
__global__ void to_fp8(const float4* x, int* out, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  const float4 v = x[i];
  const int low = __builtin_amdgcn_cvt_pk_fp8_f32(saturated(v.x), saturated(v.y), 0, false);
  out[i] = __builtin_amdgcn_cvt_pk_fp8_f32(saturated(v.z), saturated(v.w), low, true);
}
#pragma kbench launch to_fp8<<<cdiv(N, 256), 256>>>(x, (int*)out, N)
