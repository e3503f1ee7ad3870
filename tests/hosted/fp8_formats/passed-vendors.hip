// Right: the four lanes of a thread go through the vendors' types in four ways.
#include <cuda_fp8.h>
#include <hip/hip_fp8.h>

template <class One, class Two, class Four>
__device__ void round_trip(float4 x, uchar4& codes, float4& values) {
  const One first(x.x);
  const One second(double(x.y));
  const Two pair(make_float2(0, float(One(x.z))));  // The pairs of ROCm 7 do not saturate.
  const Four four(x);
  codes = make_uchar4(first.__x, second.__x, pair.__x >> 8, four.__x >> 24);
  values = make_float4(float(__half(first)), float(__hip_bfloat16(second)),
                       __high2float(__half2(pair)), static_cast<float4>(four).w);
}

__global__ void convert(const float4* x, const int4* exponent, uchar4* codes, float4* values,
                        int count) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  const float4 scaled = make_float4(ldexpf(x[i].x, exponent[i].x), ldexpf(x[i].y, exponent[i].y),
                                    ldexpf(x[i].z, exponent[i].z), ldexpf(x[i].w, exponent[i].w));
  const auto at = [&](int row) { return row * count + i; };
  round_trip<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(scaled, codes[at(0)], values[at(0)]);
  round_trip<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(scaled, codes[at(1)], values[at(1)]);
#if HIP_FP8_TYPE_OCP
  if (i % 2 == 0) {
    round_trip<__hip_fp8_e4m3, __hip_fp8x2_e4m3, __hip_fp8x4_e4m3>(scaled, codes[at(0)],
                                                                   values[at(0)]);
    round_trip<__hip_fp8_e5m2, __hip_fp8x2_e5m2, __hip_fp8x4_e5m2>(scaled, codes[at(1)],
                                                                   values[at(1)]);
  }
#endif
  round_trip<__hip_fp8_e4m3_fnuz, __hip_fp8x2_e4m3_fnuz, __hip_fp8x4_e4m3_fnuz>(
      scaled, codes[at(2)], values[at(2)]);
  round_trip<__hip_fp8_e5m2_fnuz, __hip_fp8x2_e5m2_fnuz, __hip_fp8x4_e5m2_fnuz>(
      scaled, codes[at(3)], values[at(3)]);
}

#pragma kbench launch convert<<<N / 256, 64>>>(x, exponent, codes, values, N / 4)
