#pragma once

#pragma GCC visibility push(default)
namespace kbench::stand_in {

enum class TinyFormat { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, e8m0 };

// To the nearest, or the even one.
unsigned char narrow_tiny(double value, TinyFormat format, bool saturates);
float widen_tiny(unsigned char bits, TinyFormat format);

}  // namespace kbench::stand_in
#pragma GCC visibility pop

// HIP's and CUDA's types of one format. The host converts only single numbers.
// clang-format off
#define KBENCH_VENDOR_FP8(vendor, format)                                                        \
  struct vendor##_fp8_##format {                                                                 \
    unsigned char __x;                                                                           \
    vendor##_fp8_##format() = default;                                                           \
    vendor##_fp8_##format(double value)                                                          \
        : __x(kbench::stand_in::narrow_tiny(value, kbench::stand_in::TinyFormat::format, true)) {} \
    operator float() const {                                                                     \
      return kbench::stand_in::widen_tiny(__x, kbench::stand_in::TinyFormat::format);            \
    }                                                                                            \
  };                                                                                             \
  struct vendor##_fp8x2_##format { unsigned short __x; };                                        \
  struct vendor##_fp8x4_##format { unsigned __x; };
// clang-format on
