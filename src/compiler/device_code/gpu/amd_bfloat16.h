// <hip/hip_bf16.h>. Arithmetic is in float, rounded once. A later hipRTC builds in the types and
// their operators, but only some of the functions. So those here are templates, and lose to its
// own.
#define KBENCH_INLINE __device__ inline __attribute__((always_inline))
#define KBENCH_FALLBACK   \
  template <class = void> \
  KBENCH_INLINE

#ifndef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
struct __hip_bfloat16 {
  unsigned short __x;

  __hip_bfloat16() = default;
  template <class Number>
  requires(__is_arithmetic(Number)) KBENCH_INLINE __hip_bfloat16(Number number) {
    const unsigned bits = __float_as_uint(static_cast<float>(number));
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    __x = is_nan ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;  // Ties to even.
  }
  KBENCH_INLINE operator float() const { return __uint_as_float(unsigned{__x} << 16); }
};

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x, y;

  __hip_bfloat162() = default;
  KBENCH_INLINE __hip_bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) : x(low), y(high) {}
};
#endif

// clang-format off
#define BF __hip_bfloat16
#define BF2 __hip_bfloat162
KBENCH_FALLBACK BF __float2bfloat16(float a) { return a; }
KBENCH_FALLBACK BF __float2bfloat16_rn(float a) { return a; }
KBENCH_FALLBACK BF __double2bfloat16(double a) { return a; }
KBENCH_FALLBACK float __bfloat162float(BF a) { return a; }
KBENCH_FALLBACK BF __ushort_as_bfloat16(unsigned short a) { return __builtin_bit_cast(BF, a); }
KBENCH_FALLBACK BF __short_as_bfloat16(short a) { return __builtin_bit_cast(BF, a); }
KBENCH_FALLBACK unsigned short __bfloat16_as_ushort(BF a) { return __builtin_bit_cast(unsigned short, a); }
KBENCH_FALLBACK short __bfloat16_as_short(BF a) { return __builtin_bit_cast(short, a); }
KBENCH_FALLBACK float2 __bfloat1622float2(BF2 a) { return float2(float(a.x), float(a.y)); }
KBENCH_FALLBACK BF2 __float22bfloat162_rn(float2 a) { return {float(a.x), float(a.y)}; }
KBENCH_FALLBACK BF2 __floats2bfloat162_rn(float low, float high) { return {low, high}; }
KBENCH_FALLBACK BF2 __float2bfloat162_rn(float a) { return {a, a}; }
KBENCH_FALLBACK BF2 __bfloat162bfloat162(BF a) { return {a, a}; }
KBENCH_FALLBACK BF2 __halves2bfloat162(BF low, BF high) { return {low, high}; }
KBENCH_FALLBACK BF2 make_bfloat162(BF low, BF high) { return {low, high}; }
KBENCH_FALLBACK BF __low2bfloat16(BF2 a) { return a.x; }
KBENCH_FALLBACK BF __high2bfloat16(BF2 a) { return a.y; }
KBENCH_FALLBACK float __low2float(BF2 a) { return a.x; }
KBENCH_FALLBACK float __high2float(BF2 a) { return a.y; }
KBENCH_FALLBACK BF2 __lowhigh2highlow(BF2 a) { return {a.y, a.x}; }
KBENCH_FALLBACK BF __ldg(const BF* at) { return *at; }
KBENCH_FALLBACK BF2 __ldg(const BF2* at) { return *at; }

// Templates, so that a call with plain floats never finds a second way to convert them.
template <class Type> concept kbench_bf = __is_same(Type, BF);
#define KBENCH_BINARY(name, result)                                                            \
  template <kbench_bf B> KBENCH_INLINE B name(B left, B right) {                               \
    const float a = left, b = right;                                                           \
    return result;                                                                             \
  }                                                                                            \
  KBENCH_FALLBACK BF2 name##2(BF2 a, BF2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }
KBENCH_BINARY(__hadd, a + b)
KBENCH_BINARY(__hsub, a - b)
KBENCH_BINARY(__hmul, a * b)
KBENCH_BINARY(__hdiv, a / b)
KBENCH_BINARY(__hmax, fmaxf(a, b))
KBENCH_BINARY(__hmin, fminf(a, b))
KBENCH_FALLBACK BF2 __h2div(BF2 a, BF2 b) { return __hdiv2(a, b); }
template <kbench_bf B> KBENCH_INLINE B __hfma(B a, B b, B c) { return fmaf(a, b, c); }
KBENCH_FALLBACK BF2 __hfma2(BF2 a, BF2 b, BF2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

#define KBENCH_COMPARISON(name, op) \
  template <kbench_bf B> KBENCH_INLINE bool name(B a, B b) { return float(a) op float(b); }
KBENCH_COMPARISON(__heq, ==)
KBENCH_COMPARISON(__hlt, <)
KBENCH_COMPARISON(__hle, <=)
KBENCH_COMPARISON(__hgt, >)
KBENCH_COMPARISON(__hge, >=)
template <kbench_bf B> KBENCH_INLINE bool __hne(B a, B b) { return __hlt(a, b) || __hgt(a, b); }
template <kbench_bf B> KBENCH_INLINE bool __hisnan(B a) { return isnan(float(a)); }

#define KBENCH_UNARY(name, pair_name, function)                                    \
  template <kbench_bf B> KBENCH_INLINE B name(B a) { return function(float(a)); }  \
  KBENCH_FALLBACK BF2 pair_name(BF2 a) { return {name(a.x), name(a.y)}; }
KBENCH_UNARY(__hneg, __hneg2, -)
KBENCH_UNARY(__habs, __habs2, fabsf)
KBENCH_UNARY(hexp, h2exp, expf)
KBENCH_UNARY(hexp2, h2exp2, exp2f)
KBENCH_UNARY(hlog, h2log, logf)
KBENCH_UNARY(hlog2, h2log2, log2f)
KBENCH_UNARY(hsqrt, h2sqrt, sqrtf)
KBENCH_UNARY(hrsqrt, h2rsqrt, rsqrtf)
KBENCH_UNARY(hrcp, h2rcp, 1.0f /)
KBENCH_UNARY(hsin, h2sin, sinf)
KBENCH_UNARY(hcos, h2cos, cosf)
KBENCH_UNARY(hfloor, h2floor, floorf)
KBENCH_UNARY(hceil, h2ceil, ceilf)
KBENCH_UNARY(hrint, h2rint, rintf)
KBENCH_UNARY(htrunc, h2trunc, truncf)

#define KBENCH_SHUFFLE(name, Lane)                                                 \
  template <kbench_bf B> KBENCH_INLINE B name(B a, Lane lane, int width = KBENCH_WAVE_SIZE) { \
    return __ushort_as_bfloat16(name(int{__bfloat16_as_ushort(a)}, lane, width));  \
  }                                                                                \
  KBENCH_FALLBACK BF2 name(BF2 a, Lane lane, int width = KBENCH_WAVE_SIZE) {          \
    const unsigned high = __bfloat16_as_ushort(a.y);                               \
    const unsigned bits = name(high << 16 | __bfloat16_as_ushort(a.x), lane, width); \
    return {__ushort_as_bfloat16(bits), __ushort_as_bfloat16(bits >> 16)};         \
  }
KBENCH_SHUFFLE(__shfl, int)
KBENCH_SHUFFLE(__shfl_up, unsigned)
KBENCH_SHUFFLE(__shfl_down, unsigned)
KBENCH_SHUFFLE(__shfl_xor, int)

#ifndef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#define KBENCH_OPERATOR(op, name)                                                              \
  template <kbench_bf B> KBENCH_INLINE B operator op(B a, B b) { return name(a, b); }          \
  KBENCH_INLINE BF2 operator op(BF2 a, BF2 b) { return name##2(a, b); }                        \
  KBENCH_INLINE BF& operator op##=(BF& a, BF b) { return a = a op b; }                         \
  KBENCH_INLINE BF2& operator op##=(BF2& a, BF2 b) { return a = a op b; }
KBENCH_OPERATOR(+, __hadd)
KBENCH_OPERATOR(-, __hsub)
KBENCH_OPERATOR(*, __hmul)
KBENCH_OPERATOR(/, __hdiv)
KBENCH_UNARY(operator-, operator-, -)
#endif
// clang-format on

#undef KBENCH_SHUFFLE
#undef KBENCH_UNARY
#undef KBENCH_COMPARISON
#undef KBENCH_OPERATOR
#undef KBENCH_BINARY
#undef KBENCH_FALLBACK
#undef KBENCH_INLINE
#undef BF2
#undef BF
