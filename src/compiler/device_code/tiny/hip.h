// <hip/hip_fp8.h>, where the machine's is not read. Every format works on every device.
#define HIP_FP8_TYPE_FNUZ KBENCH_FP8_FNUZ
#define HIP_FP8_TYPE_OCP (!KBENCH_FP8_FNUZ)
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };

// HIP does not saturate an infinity.
KBENCH_FP8_INLINE unsigned char __hip_cvt_float_to_fp8(float x, __hip_saturation_t saturation,
                                                       __hip_fp8_interpretation_t format) {
  const bool saturates = saturation == __HIP_SATFINITE && kbench_fp8::is_finite(x);
  return kbench_fp8::narrow(x, kbench_fp8::Format(format), saturates);
}

KBENCH_FP8_FUNCTIONS(__hip)
KBENCH_FP8_TYPES(__hip, e4m3, __HIP_SATFINITE, __HIP_E4M3)
KBENCH_FP8_TYPES(__hip, e5m2, __HIP_SATFINITE, __HIP_E5M2)
KBENCH_FP8_TYPES(__hip, e4m3_fnuz, __HIP_SATFINITE, __HIP_E4M3_FNUZ)
KBENCH_FP8_TYPES(__hip, e5m2_fnuz, __HIP_SATFINITE, __HIP_E5M2_FNUZ)
