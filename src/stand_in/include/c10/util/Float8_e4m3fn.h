#pragma once

// All of PyTorch's 8-bit and 4-bit types. Arithmetic on them is in float.
#include <kbench/tiny_floats.h>

#include <limits>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KBENCH_FLOAT8(Type, format, least, smallest, most, nan)                                  \
  namespace c10 {                                                                                \
  inline namespace kbench_stand_in {                                                             \
  struct Type {                                                                                  \
    static constexpr auto kFormat = ::kbench::stand_in::TinyFormat::format;                      \
    struct from_bits_t {};                                                                       \
    static constexpr from_bits_t from_bits() { return {}; }                                      \
                                                                                                 \
    unsigned char x;                                                                             \
                                                                                                 \
    Type() = default;                                                                            \
    constexpr Type(unsigned char bits, from_bits_t) : x(bits) {}                                 \
    Type(float value) : x(::kbench::stand_in::narrow_tiny(value, kFormat, false)) {}             \
    operator float() const { return ::kbench::stand_in::widen_tiny(x, kFormat); }                \
    bool isnan() const { return __builtin_isnan(static_cast<float>(*this)); }                    \
  };                                                                                             \
  }                                                                                              \
  }                                                                                              \
  template <>                                                                                    \
  class std::numeric_limits<c10::Type> {                                                         \
    static constexpr c10::Type of(unsigned char bits) { return {bits, c10::Type::from_bits()}; } \
                                                                                                 \
   public:                                                                                       \
    static constexpr bool is_specialized = true, is_integer = false;                             \
    static constexpr bool has_quiet_NaN = true;                                                  \
    static constexpr c10::Type lowest() { return of(least); }                                    \
    static constexpr c10::Type min() { return of(smallest); }                                    \
    static constexpr c10::Type max() { return of(most); }                                        \
    static constexpr c10::Type quiet_NaN() { return of(nan); }                                   \
  };
// NOLINTEND(bugprone-macro-parentheses)

KBENCH_FLOAT8(Float8_e4m3fn, e4m3, 0xfe, 0x08, 0x7e, 0x7f)
KBENCH_FLOAT8(Float8_e5m2, e5m2, 0xfb, 0x04, 0x7b, 0x7f)
KBENCH_FLOAT8(Float8_e4m3fnuz, e4m3_fnuz, 0xff, 0x08, 0x7f, 0x80)
KBENCH_FLOAT8(Float8_e5m2fnuz, e5m2_fnuz, 0xff, 0x04, 0x7f, 0x80)
KBENCH_FLOAT8(Float8_e8m0fnu, e8m0, 0, 0, 0xfe, 0xff)
#undef KBENCH_FLOAT8

namespace c10 {
inline namespace kbench_stand_in {

struct Float4_e2m1fn_x2 {
  unsigned char val_;

  Float4_e2m1fn_x2() = default;
  explicit Float4_e2m1fn_x2(unsigned char bits) : val_(bits) {}
};

}  // namespace kbench_stand_in
}  // namespace c10
