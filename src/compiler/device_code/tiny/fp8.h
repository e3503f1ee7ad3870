// Conversions between float and the fp8 formats, by the hardware where it has the format.
#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__)
#define KBENCH_FP8_FNUZ 1
#else
#define KBENCH_FP8_FNUZ 0
#endif
#if KBENCH_FP8_FNUZ || defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
#define KBENCH_AMD_CONVERTS_FP8 1
#endif
#define KBENCH_FP8_INLINE __device__ inline

namespace kbench_fp8 {

// Numbered as the vendors' interpretations are.
enum Format { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz };

__device__ constexpr bool is_fnuz(Format format) { return format >= e4m3_fnuz; }
__device__ constexpr int fraction_bits(Format format) { return format % 2 == 0 ? 3 : 2; }
__device__ constexpr int bias(Format format) {
  return (format % 2 == 0 ? 7 : 15) + is_fnuz(format);
}
__device__ constexpr unsigned largest(Format format) {
  return format == e4m3 ? 0x7e : format == e5m2 ? 0x7b : 0x7f;
}
__device__ constexpr unsigned nan(Format format) { return is_fnuz(format) ? 0x80 : 0x7f; }

KBENCH_FP8_INLINE unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
KBENCH_FP8_INLINE float float_of(unsigned bits) { return __builtin_bit_cast(float, bits); }
KBENCH_FP8_INLINE bool is_finite(float x) { return (bits_of(x) & 0x7fffffff) < 0x7f800000; }

KBENCH_FP8_INLINE float widen_in_software(unsigned code, Format format) {
  const int fraction = fraction_bits(format);
  const unsigned sign = (code & 0x80) << 24, size = code & 0x7f;
  if (format == e5m2 && size == 0x7c) return float_of(sign | 0x7f800000);
  if (size > largest(format) || code == nan(format)) return float_of(0x7fc00000);
  const float least = float_of((128 - bias(format) - fraction) << 23);
  if (size >> fraction == 0) return float_of(sign | bits_of(size * least));
  return float_of(sign | ((size << (23 - fraction)) + ((127 - bias(format)) << 23)));
}

// To the nearest, or the even one.
KBENCH_FP8_INLINE unsigned narrow_in_software(float x, Format format, bool saturates) {
  const unsigned sign = bits_of(x) >> 24 & 0x80, size = bits_of(x) & 0x7fffffff;
  if (size > 0x7f800000) return nan(format);
  const int exponent = int(size >> 23) - 127 + bias(format);
  const int below_normal = exponent < 1 ? 1 - exponent : 0;
  const int dropped = 23 - fraction_bits(format) + below_normal;
  unsigned code = 0;
  if (dropped <= 24) {
    // A normal number's leading one carries into the exponent, and so does rounding up.
    const unsigned whole = (size & 0x7fffff) | 0x800000;
    code = (whole + (1U << (dropped - 1)) - 1 + (whole >> dropped & 1)) >> dropped;
    code += (exponent + below_normal - 1) << fraction_bits(format);
  }
  if (code <= largest(format)) return code == 0 && is_fnuz(format) ? 0 : sign | code;
  // After the largest number comes infinity or NaN.
  return sign | (largest(format) + !saturates);
}

KBENCH_FP8_INLINE float widen(unsigned char code, Format format) {
#if KBENCH_AMD_CONVERTS_FP8
  if (is_fnuz(format) == KBENCH_FP8_FNUZ) {
    return fraction_bits(format) == 3 ? __builtin_amdgcn_cvt_f32_fp8(code, 0)
                                      : __builtin_amdgcn_cvt_f32_bf8(code, 0);
  }
#elif KBENCH_NVIDIA
  if (!is_fnuz(format)) {
    return __half2float(__nv_cvt_fp8_to_halfraw(code, __nv_fp8_interpretation_t(format)));
  }
#endif
  return widen_in_software(code, format);
}

KBENCH_FP8_INLINE unsigned char narrow(float x, Format format, bool saturates) {
#if KBENCH_AMD_CONVERTS_FP8
  if (is_fnuz(format) == KBENCH_FP8_FNUZ) {
    const float most = widen_in_software(largest(format), format);
    if (saturates && x == x) x = __builtin_amdgcn_fmed3f(x, most, -most);
    return fraction_bits(format) == 3 ? __builtin_amdgcn_cvt_pk_fp8_f32(x, x, 0, false)
                                      : __builtin_amdgcn_cvt_pk_bf8_f32(x, x, 0, false);
  }
#elif KBENCH_NVIDIA
  if (!is_fnuz(format) && saturates) {
    return __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __nv_fp8_interpretation_t(format));
  }
#endif
  return narrow_in_software(x, format, saturates);
}

// Towards zero, and odd if that is inexact, so that rounding again gives what rounding once would.
KBENCH_FP8_INLINE float rounded_to_odd(double x) {
  const float nearest = float(x);
  if (nearest == x || x != x) return nearest;
  const bool is_further = x > 0 ? nearest > x : nearest < x;
  return float_of((bits_of(nearest) - is_further) | 1);
}

}  // namespace kbench_fp8
