// <cuda_fp8.h>, on other devices than NVIDIA's.
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

KBENCH_FP8_INLINE unsigned char __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                      __nv_fp8_interpretation_t format) {
  return kbench_fp8::narrow(x, kbench_fp8::Format(format), saturation == __NV_SATFINITE);
}

KBENCH_FP8_FUNCTIONS(__nv)
KBENCH_FP8_TYPES(__nv, e4m3, __NV_SATFINITE, __NV_E4M3)
KBENCH_FP8_TYPES(__nv, e5m2, __NV_SATFINITE, __NV_E5M2)
