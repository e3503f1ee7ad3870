// Wrong: the gfx942 branch reduces 32 lanes of the 64. The other branch is right.
#include <hip/hip_runtime.h>
__global__ void row_sum(const float* x, float* out, int cols) {
  float sum = 0;
  for (int c = threadIdx.x; c < cols; c += warpSize) sum += x[blockIdx.x * cols + c];
#if defined(__gfx942__)
  for (int step = 16; step > 0; step /= 2)
    sum +=
        __int_as_float(__builtin_amdgcn_ds_bpermute((threadIdx.x ^ step) * 4, __float_as_int(sum)));
#else
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
#endif
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}
#pragma kbench launch row_sum<<<R, warp_size>>>(x, out, C)
