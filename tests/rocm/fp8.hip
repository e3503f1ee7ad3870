// Each element of `a` as a sum of three fp8 numbers. gfx942 has the FNUZ formats.
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>

#if defined(__gfx942__)
using Fp8 = __hip_fp8_e4m3_fnuz;
#else
using Fp8 = __hip_fp8_e4m3;
#endif

__global__ void product(const __half* a, const __half* b, float* out) {
  float sum = 0;
  for (int k = 0; k < 16; ++k) {
    float rest = a[threadIdx.x / 16 * 16 + k];
    for (float scale = 1; scale <= 256; scale *= 16) {
      const float part = float(Fp8(rest * scale)) / scale;
      sum += part * float(b[16 * k + threadIdx.x % 16]);
      rest -= part;
    }
  }
  out[threadIdx.x] = sum;
}

#pragma kbench launch product<<<1, 256>>>(a, b, out)
