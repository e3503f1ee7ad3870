#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "code/operand.h"  // First, or g++ takes the names in Number for shadows of these.

namespace kbench::emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

constexpr int kMostLanes = 64;

using Lanes = std::array<u32, kMostLanes>;  // One vector register.
using WideLanes = std::array<u64, kMostLanes>;

// The lanes whose bits are set: `for (const int lane : LanesOf(mask))`.
class LanesOf {
 public:
  explicit LanesOf(u64 mask) : mask_(mask) {}

  [[nodiscard]] LanesOf begin() const { return *this; }
  [[nodiscard]] static LanesOf end() { return LanesOf(0); }
  int operator*() const { return std::countr_zero(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const LanesOf&) const = default;

 private:
  u64 mask_;
};

// All ones in the lanes whose bits are set.
inline void expand_mask(u64 mask, Lanes& into) {
  static constexpr auto kBits = [] {
    std::array<u32, 32> bits{};
    for (int lane = 0; lane < 32; ++lane) bits[lane] = u32{1} << lane;
    return bits;
  }();
  for (int first = 0; first < kMostLanes; first += 32) {
    const auto half = static_cast<u32>(mask >> first);
    for (int lane = 0; lane < 32; ++lane) into[first + lane] = (half & kBits[lane]) != 0 ? ~0U : 0;
  }
}

// Not target_clones, which crashes g++ 13 on a template that is local to its file.
template <auto Function>
struct WithWideVectors;

template <class... Arguments, void (*Function)(Arguments...)>
struct WithWideVectors<Function> {
#if defined(__x86_64__)
  [[gnu::target("avx2,fma,bmi2"), gnu::flatten]] static void with_avx2(Arguments... arguments) {
    Function(arguments...);
  }
  static void call(Arguments... arguments) {
    // Every processor with AVX2 has the other two.
    __builtin_cpu_supports("avx2") ? with_avx2(arguments...) : Function(arguments...);
  }
#else
  static constexpr auto call = Function;
#endif
};

// For a function whose loop needs FMA, or is hot enough to be worth a second copy with AVX2.
template <auto Function>
constexpr auto kWide = WithWideVectors<Function>::call;

}  // namespace kbench::emulator
