// What HIP's and CUDA's fp8 headers have in common. `vendor` is __hip or __nv.
// clang-format off
#if KBENCH_CPU
struct __half2_raw {
  unsigned short x, y;
  operator __half2() const { return __builtin_bit_cast(__half2, *this); }
};
#endif

// All but the conversion from float, in which the vendors differ.
#define KBENCH_FP8_NARROWING(vendor, name, Type, value)                                             \
  KBENCH_FP8_INLINE unsigned char vendor##_cvt_##name##_to_fp8(                                     \
      Type x, vendor##_saturation_t saturation, vendor##_fp8_interpretation_t format) {             \
    return vendor##_cvt_float_to_fp8(value, saturation, format);                                    \
  }
#define KBENCH_FP8_PAIR_NARROWING(vendor, name, Pair)                                               \
  KBENCH_FP8_INLINE unsigned short vendor##_cvt_##name##2_to_fp8x2(                                 \
      Pair pair, vendor##_saturation_t saturation, vendor##_fp8_interpretation_t format) {          \
    return vendor##_cvt_##name##_to_fp8(pair.x, saturation, format) |                               \
           vendor##_cvt_##name##_to_fp8(pair.y, saturation, format) << 8;                           \
  }
#define KBENCH_FP8_FUNCTIONS(vendor)                                                                \
  using vendor##_fp8_storage_t = unsigned char;                                                     \
  using vendor##_fp8x2_storage_t = unsigned short;                                                  \
  using vendor##_fp8x4_storage_t = unsigned;                                                        \
  KBENCH_FP8_NARROWING(vendor, double, double, kbench_fp8::rounded_to_odd(x))                       \
  KBENCH_FP8_NARROWING(vendor, halfraw, __half, float(x))                                           \
  KBENCH_FP8_NARROWING(vendor, bfloat16raw, __hip_bfloat16, float(x))                               \
  KBENCH_FP8_PAIR_NARROWING(vendor, float, float2)                                                  \
  KBENCH_FP8_PAIR_NARROWING(vendor, double, double2)                                                \
  KBENCH_FP8_PAIR_NARROWING(vendor, halfraw, __half2)                                               \
  KBENCH_FP8_PAIR_NARROWING(vendor, bfloat16raw, __hip_bfloat162)                                   \
  KBENCH_FP8_INLINE __half_raw vendor##_cvt_fp8_to_halfraw(                                         \
      unsigned char code, vendor##_fp8_interpretation_t format) {                                   \
    return __half(kbench_fp8::widen(code, kbench_fp8::Format(format)));                             \
  }                                                                                                 \
  KBENCH_FP8_INLINE __half2_raw vendor##_cvt_fp8x2_to_halfraw2(                                     \
      unsigned short codes, vendor##_fp8_interpretation_t format) {                                 \
    const unsigned low = vendor##_cvt_fp8_to_halfraw(codes & 0xff, format).x;                       \
    const unsigned high = vendor##_cvt_fp8_to_halfraw(codes >> 8, format).x;                        \
    return __builtin_bit_cast(__half2_raw, low | high << 16);                                       \
  }

// Where a 16-bit type's constructor takes whatever converts to float, this would be ambiguous.
#define KBENCH_FP8_TO(Type)                                                                         \
  template <class Wide> requires(std::is_same_v<Wide, Type> && !kbench_fp8::takes_any_float<Type>)  \
  KBENCH_FP8_INLINE operator Wide() const { return Wide(float(*this)); }
namespace kbench_fp8 {
struct AnyFloat { __device__ operator float() const; };
template <class Type> constexpr bool takes_any_float = requires { Type(AnyFloat()); };
}  // namespace kbench_fp8

#define KBENCH_FP8_TYPES(vendor, format, SATURATING, FORMAT)                                        \
  struct vendor##_fp8_##format {                                                                    \
    unsigned char __x;                                                                              \
    vendor##_fp8_##format() = default;                                                              \
    template <class Number>                                                                         \
      requires(std::is_arithmetic_v<Number> || std::is_same_v<Number, __half> ||                    \
               std::is_same_v<Number, __hip_bfloat16>)                                              \
    KBENCH_FP8_INLINE vendor##_fp8_##format(Number x)                                               \
        : __x(vendor##_cvt_float_to_fp8(float(x), SATURATING, FORMAT)) {}                           \
    KBENCH_FP8_INLINE vendor##_fp8_##format(double x)                                               \
        : __x(vendor##_cvt_double_to_fp8(x, SATURATING, FORMAT)) {}                                 \
    KBENCH_FP8_INLINE operator float() const { return kbench_fp8::widen(__x, kbench_fp8::format); } \
    KBENCH_FP8_TO(__half)                                                                           \
    KBENCH_FP8_TO(__hip_bfloat16)                                                                   \
  };                                                                                                \
  struct vendor##_fp8x2_##format {                                                                  \
    unsigned short __x;                                                                             \
    vendor##_fp8x2_##format() = default;                                                            \
    KBENCH_FP8_INLINE vendor##_fp8x2_##format(float2 x)                                             \
        : __x(vendor##_cvt_float2_to_fp8x2(x, SATURATING, FORMAT)) {}                               \
    KBENCH_FP8_INLINE vendor##_fp8x2_##format(double2 x)                                            \
        : __x(vendor##_cvt_double2_to_fp8x2(x, SATURATING, FORMAT)) {}                              \
    KBENCH_FP8_INLINE vendor##_fp8x2_##format(__half2 x)                                            \
        : __x(vendor##_cvt_halfraw2_to_fp8x2(x, SATURATING, FORMAT)) {}                             \
    KBENCH_FP8_INLINE vendor##_fp8x2_##format(__hip_bfloat162 x)                                    \
        : __x(vendor##_cvt_bfloat16raw2_to_fp8x2(x, SATURATING, FORMAT)) {}                         \
    KBENCH_FP8_INLINE operator float2() const {                                                     \
      return make_float2(KBENCH_FP8_LANE(format, 0), KBENCH_FP8_LANE(format, 1));                   \
    }                                                                                               \
    KBENCH_FP8_INLINE operator __half2() const {                                                    \
      return vendor##_cvt_fp8x2_to_halfraw2(__x, FORMAT);                                           \
    }                                                                                               \
  };                                                                                                \
  struct vendor##_fp8x4_##format {                                                                  \
    unsigned __x;                                                                                   \
    vendor##_fp8x4_##format() = default;                                                            \
    template <class Pair>                                                                           \
    KBENCH_FP8_INLINE vendor##_fp8x4_##format(Pair low, Pair high)                                  \
        : __x(vendor##_fp8x2_##format(low).__x |                                                    \
              unsigned(vendor##_fp8x2_##format(high).__x) << 16) {}                                 \
    KBENCH_FP8_INLINE vendor##_fp8x4_##format(float4 x)                                             \
        : vendor##_fp8x4_##format(make_float2(x.x, x.y), make_float2(x.z, x.w)) {}                  \
    KBENCH_FP8_INLINE operator float4() const {                                                     \
      return make_float4(KBENCH_FP8_LANE(format, 0), KBENCH_FP8_LANE(format, 1),                    \
                         KBENCH_FP8_LANE(format, 2), KBENCH_FP8_LANE(format, 3));                   \
    }                                                                                               \
  };
#define KBENCH_FP8_LANE(format, lane) kbench_fp8::widen(__x >> 8 * lane & 0xff, kbench_fp8::format)
// clang-format on
