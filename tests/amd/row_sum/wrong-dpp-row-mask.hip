// Wrong: the two row_bcast steps have each other's row mask, so lanes 0 to 15 never reach lane 63.
#include <hip/hip_runtime.h>
template <int Control, int RowMask>
__device__ float moved(float v) {
  return __int_as_float(
      __builtin_amdgcn_update_dpp(0, __float_as_int(v), Control, RowMask, 0xf, false));
}
__global__ void row_sum(const float* x, float* out, int cols) {
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += 64) sum += x[blockIdx.x * cols + c];
  sum += moved<0x111, 0xf>(sum);  // row_shr:1
  sum += moved<0x112, 0xf>(sum);  // row_shr:2
  sum += moved<0x114, 0xf>(sum);  // row_shr:4
  sum += moved<0x118, 0xf>(sum);  // row_shr:8
  sum += moved<0x142, 0xc>(sum);  // row_bcast:15
  sum += moved<0x143, 0xa>(sum);  // row_bcast:31
  if (threadIdx.x == 63) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, 64>>>(x, out, C)
