// PyTorch's 8-bit and 4-bit types. Their conversions do not saturate, and arithmetic is in float.
// clang-format off
namespace kbench_fp8 {
KBENCH_FP8_INLINE unsigned char narrow_power(float x) {
  const unsigned size = bits_of(x) & 0x7fffffff;
  if (!is_finite(x)) return 0xff;
  return (size + 0x400000 - (size < 0x800000)) >> 23;
}
KBENCH_FP8_INLINE float widen_power(unsigned code) {
  return float_of(code == 0 ? 0x400000 : code == 0xff ? 0x7fc00000 : code << 23);
}
}  // namespace kbench_fp8

#define KBENCH_BITS(T, name, bits) \
  __device__ static constexpr c10::T name() { return {bits, c10::T::from_bits()}; }
#define KBENCH_TINY(T, format, narrowed, widened, least, smallest, most, nan)                       \
  namespace c10 {                                                                                   \
  struct T {                                                                                        \
    struct from_bits_t {};                                                                          \
    unsigned char x;                                                                                \
                                                                                                    \
    T() = default;                                                                                  \
    __device__ static constexpr from_bits_t from_bits() { return {}; }                              \
    __device__ constexpr T(unsigned char bits, from_bits_t) : x(bits) {}                            \
    KBENCH_FP8_INLINE T(float value) : x(kbench_fp8::narrowed) {}                                   \
    KBENCH_FP8_INLINE operator float() const { return kbench_fp8::widened; }                        \
    KBENCH_FP8_INLINE bool isnan() const { return float(*this) != float(*this); }                   \
  };                                                                                                \
  }                                                                                                 \
  KBENCH_TINY_KIND(format, c10::T)                                                                  \
  template <> struct at::OpMathType<c10::T> { using type = float; };                                \
  template <> struct std::numeric_limits<c10::T> {                                                  \
    static constexpr bool is_specialized = true, is_integer = false, has_quiet_NaN = true;          \
    KBENCH_BITS(T, lowest, least) KBENCH_BITS(T, min, smallest)                                     \
    KBENCH_BITS(T, max, most) KBENCH_BITS(T, quiet_NaN, nan)                                        \
  };
#define KBENCH_FLOAT8(T, format, ...)                                                               \
  KBENCH_TINY(T, format, narrow(value, kbench_fp8::format, false), widen(x, kbench_fp8::format),    \
              __VA_ARGS__)
KBENCH_FLOAT8(Float8_e4m3fn, e4m3, 0xfe, 0x08, 0x7e, 0x7f)
KBENCH_FLOAT8(Float8_e5m2, e5m2, 0xfb, 0x04, 0x7b, 0x7f)
KBENCH_FLOAT8(Float8_e4m3fnuz, e4m3_fnuz, 0xff, 0x08, 0x7f, 0x80)
KBENCH_FLOAT8(Float8_e5m2fnuz, e5m2_fnuz, 0xff, 0x04, 0x7f, 0x80)
KBENCH_TINY(Float8_e8m0fnu, e8m0, narrow_power(value), widen_power(x), 0, 0, 0xfe, 0xff)

namespace c10 {
struct Float4_e2m1fn_x2 {
  unsigned char val_;

  Float4_e2m1fn_x2() = default;
  __device__ explicit Float4_e2m1fn_x2(unsigned char bits) : val_(bits) {}
};
}  // namespace c10
KBENCH_TINY_KIND(fp4x2, c10::Float4_e2m1fn_x2)

#undef KBENCH_FLOAT8
#undef KBENCH_TINY
#undef KBENCH_BITS
// clang-format on
