#pragma once

#include <kbench/cuda/vectors.h>

#include <type_traits>

// What the 16-bit floating types share. Each operation is done in float, and rounded once.
#pragma GCC visibility push(default)
namespace kbench::stand_in {
// To the nearest, or the even one, of a format with this many bits of fraction.
unsigned short narrow_real(double value, int fraction_bits);
float widen_real(unsigned short bits, int fraction_bits);
}  // namespace kbench::stand_in
#pragma GCC visibility pop

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
// A template, so that with a float on one side the arithmetic is in float.
#define KBENCH_NARROW_OPERATOR(Type, op)                                             \
  template <class Same, std::enable_if_t<std::is_same_v<Same, Type>, int> = 0>       \
  friend Type operator op(Same a, Same b) { return Type(float(a) op float(b)); }     \
  Type& operator op##=(Type b) { return *this = *this op b; }

#define KBENCH_NARROW_MEMBERS(Type, bits, fraction_bits, specifier)                  \
  unsigned short bits;                                                               \
  Type() = default;                                                                  \
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>   \
  specifier Type(Number value) : bits(kbench::stand_in::narrow_real(value, fraction_bits)) {} \
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>   \
  Type& operator=(Number value) { return *this = Type(value); }                      \
  operator float() const { return kbench::stand_in::widen_real(bits, fraction_bits); } \
  Type operator-() const { return Type(-float(*this)); }                             \
  KBENCH_NARROW_OPERATOR(Type, +) KBENCH_NARROW_OPERATOR(Type, -)                    \
  KBENCH_NARROW_OPERATOR(Type, *) KBENCH_NARROW_OPERATOR(Type, /)

// `name` is how the names of its conversions spell the type.
#define KBENCH_NARROW(Type, Pair, name, fraction_bits)                               \
  struct Type##_raw { unsigned short x; };                                           \
  struct Type {                                                                      \
    KBENCH_NARROW_MEMBERS(Type, __x, fraction_bits, )                                \
    constexpr Type(Type##_raw raw) : __x(raw.x) {}                                   \
    constexpr operator Type##_raw() const { return {__x}; }                          \
  };                                                                                 \
  struct alignas(4) Pair {                                                           \
    Type x, y;                                                                       \
    Pair() = default;                                                                \
    constexpr Pair(Type low, Type high) : x(low), y(high) {}                         \
  };                                                                                 \
  inline Type __float2##name(float a) { return a; }                                  \
  inline Type __float2##name##_rn(float a) { return a; }                             \
  inline Type __double2##name(double a) { return a; }                                \
  inline Type __int2##name##_rn(int a) { return a; }                                 \
  inline float __##name##2float(Type a) { return a; }                                \
  inline Type __ushort_as_##name(unsigned short a) { return Type##_raw{a}; }         \
  inline Type __short_as_##name(short a) { return __ushort_as_##name(a); }           \
  inline unsigned short __##name##_as_ushort(Type a) { return a.__x; }               \
  inline short __##name##_as_short(Type a) { return static_cast<short>(a.__x); }     \
  inline Pair __float2##name##2_rn(float a) { return {a, a}; }                       \
  inline Pair __floats2##name##2_rn(float low, float high) { return {low, high}; }   \
  inline Pair __float22##name##2_rn(float2 a) { return {a.x, a.y}; }                 \
  inline Pair __halves2##name##2(Type low, Type high) { return {low, high}; }        \
  inline Pair __##name##2##name##2(Type a) { return {a, a}; }                        \
  inline Pair make_##name##2(Type low, Type high) { return {low, high}; }            \
  inline float2 __##name##22float2(Pair a) { return {a.x, a.y}; }                    \
  inline Type __low2##name(Pair a) { return a.x; }                                   \
  inline Type __high2##name(Pair a) { return a.y; }                                  \
  inline float __low2float(Pair a) { return a.x; }                                   \
  inline float __high2float(Pair a) { return a.y; }                                  \
  inline Type __hadd(Type a, Type b) { return a + b; }                               \
  inline Type __hsub(Type a, Type b) { return a - b; }                               \
  inline Type __hmul(Type a, Type b) { return a * b; }                               \
  inline Type __hdiv(Type a, Type b) { return a / b; }                               \
  inline Type __hneg(Type a) { return -a; }                                          \
  inline Type __habs(Type a) { return __builtin_fabsf(a); }                          \
  inline Type __hmax(Type a, Type b) { return __builtin_fmaxf(a, b); }               \
  inline Type __hmin(Type a, Type b) { return __builtin_fminf(a, b); }               \
  inline bool __heq(Type a, Type b) { return a == b; }                               \
  inline bool __hlt(Type a, Type b) { return a < b; }                                \
  inline bool __hle(Type a, Type b) { return a <= b; }                               \
  inline bool __hgt(Type a, Type b) { return a > b; }                                \
  inline bool __hge(Type a, Type b) { return a >= b; }                               \
  inline bool __hisnan(Type a) { return __builtin_isnan(float(a)); }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
