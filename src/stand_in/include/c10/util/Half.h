#pragma once

#include <c10/macros/Macros.h>

#include <limits>
#include <type_traits>

struct __half;
struct __nv_bfloat16;

namespace c10 {
inline namespace kbench_stand_in {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KBENCH_MIXED_OPERATOR(Type, Other, Result, Wide, op)                         \
  inline Result operator op(Type left, Other right) {                                \
    return static_cast<Wide>(left) op static_cast<Wide>(static_cast<Result>(right)); \
  }                                                                                  \
  inline Result operator op(Other left, Type right) {                                \
    return static_cast<Wide>(static_cast<Result>(left)) op static_cast<Wide>(right); \
  }

#define KBENCH_SHORT_OPERATOR(Type, op)                                                       \
  inline Type operator op(const Type& left, const Type& right) {                              \
    return static_cast<float>(left) op static_cast<float>(right);                             \
  }                                                                                           \
  inline Type& operator op##=(Type& left, const Type& right) { return left = left op right; } \
  KBENCH_MIXED_OPERATOR(Type, float, float, float, op)                                        \
  KBENCH_MIXED_OPERATOR(Type, double, double, double, op)                                     \
  KBENCH_MIXED_OPERATOR(Type, int, Type, float, op)                                           \
  KBENCH_MIXED_OPERATOR(Type, std::int64_t, Type, float, op)

// Kernels take these by value, so the device's headers give them the same layout.
#define KBENCH_SHORT_FLOAT(Type, Vendors)                                         \
  struct alignas(2) Type {                                                        \
    struct from_bits_t {};                                                        \
    static constexpr from_bits_t from_bits() { return {}; }                       \
                                                                                  \
    unsigned short x;                                                             \
                                                                                  \
    Type() = default;                                                             \
    constexpr Type(unsigned short bits, from_bits_t) : x(bits) {}                 \
    Type(float value);                                                            \
    operator float() const;                                                       \
    template <class T, std::enable_if_t<std::is_same_v<T, Vendors>, int> = 0>     \
    Type(const T& value) : x(__builtin_bit_cast(unsigned short, value)) {}        \
    template <class T, std::enable_if_t<std::is_same_v<T, Vendors>, int> = 0>     \
    operator T() const {                                                          \
      return __builtin_bit_cast(T, x);                                            \
    }                                                                             \
  };                                                                              \
  inline Type operator-(const Type& value) { return -static_cast<float>(value); } \
  KBENCH_SHORT_OPERATOR(Type, +)                                                  \
  KBENCH_SHORT_OPERATOR(Type, -)                                                  \
  KBENCH_SHORT_OPERATOR(Type, *)                                                  \
  KBENCH_SHORT_OPERATOR(Type, /)

KBENCH_SHORT_FLOAT(Half, __half)
KBENCH_SHORT_FLOAT(BFloat16, __nv_bfloat16)

}  // namespace kbench_stand_in
}  // namespace c10

#define KBENCH_SHORT_LIMITS(Type, fraction, one, infinite)                              \
  template <>                                                                           \
  class std::numeric_limits<Type> {                                                     \
    static constexpr Type of(unsigned short bits) { return {bits, Type::from_bits()}; } \
                                                                                        \
   public:                                                                              \
    static constexpr bool is_specialized = true, is_signed = true;                      \
    static constexpr bool is_integer = false, is_exact = false;                         \
    static constexpr bool has_infinity = true, has_quiet_NaN = true;                    \
    static constexpr int digits = fraction + 1;                                         \
    static constexpr Type min() { return of(1 << fraction); }                           \
    static constexpr Type max() { return of(infinite - 1); }                            \
    static constexpr Type lowest() { return of(0x8000 | (infinite - 1)); }              \
    static constexpr Type epsilon() { return of(one - (fraction << fraction)); }        \
    static constexpr Type infinity() { return of(infinite); }                           \
    static constexpr Type quiet_NaN() { return of(infinite | 1 << (fraction - 1)); }    \
    static constexpr Type denorm_min() { return of(1); }                                \
  };
// NOLINTEND(bugprone-macro-parentheses)

KBENCH_SHORT_LIMITS(c10::Half, 10, 0x3C00, 0x7C00)
KBENCH_SHORT_LIMITS(c10::BFloat16, 7, 0x3F80, 0x7F80)

#undef KBENCH_MIXED_OPERATOR
#undef KBENCH_SHORT_OPERATOR
#undef KBENCH_SHORT_FLOAT
#undef KBENCH_SHORT_LIMITS
