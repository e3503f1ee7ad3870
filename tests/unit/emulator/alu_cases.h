#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <type_traits>

#include "rig.h"
#include "wave/lanes.h"

// Runs many instructions in one kernel, each on edge values and random ones, and compares each with
// a function whose types say what the operands are. A `bool` is VCC or SCC.
namespace kbench::emulator::testing::alu {

using Exact = long double;
__extension__ using i128 = __int128;

enum Archs : std::uint8_t {
  k90a = 1,
  k942 = 2,
  k950 = 4,
  k1100 = 8,
  k1201 = 16,
  kCdna = k90a | k942 | k950,
  kRdna = k1100 | k1201,
  kAll = kCdna | kRdna,
};

struct F16 {
  u16 bits;

  explicit F16(Exact value) : bits(std::signbit(value) ? 0x8000 : 0) {
    if (std::isnan(value) || std::fabs(value) >= 65520) {
      bits |= std::isnan(value) ? 0x7e00 : 0x7c00;
    } else {
      const int exponent = std::max(std::ilogb(value), -14);
      const Exact steps = std::nearbyint(std::ldexp(std::fabs(value), 10 - exponent));
      bits |= (exponent + 14) * 1024 + static_cast<int>(steps);
    }
  }
  operator Exact() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const Exact special = fraction == 0 ? INFINITY : NAN;
    const Exact finite =
        std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
    return std::copysign(exponent == 31 ? special : finite, bits >= 0x8000 ? -1 : 1);
  }
};

template <class Type>
constexpr bool kIsFloat = std::is_floating_point_v<Type> || std::is_same_v<Type, F16>;

template <class Type>
using Bits =
    std::conditional_t<sizeof(Type) == 8, u64, std::conditional_t<sizeof(Type) == 4, u32, u16>>;

template <class Type>
u64 bits_of(Type value) {
  return std::bit_cast<Bits<Type>>(value);
}

template <class Type>
Type from_bits(u64 bits) {
  if constexpr (std::is_same_v<Type, bool>) {
    return bits != 0;
  } else {
    return std::bit_cast<Type>(static_cast<Bits<Type>>(bits));
  }
}

template <class Value>
struct Flagged {
  Value value;
  bool flag;
};

// Of a register's bits. `fraction` is 0 for an integer.
struct Kind {
  int width = 0;
  int fraction = 0;

  template <class Type>
  static constexpr Kind of() {
    if (std::is_same_v<Type, bool>) return {};
    const int fraction = sizeof(Type) == 2 ? 10 : sizeof(Type) == 4 ? 23 : 52;
    return {sizeof(Type) * 8, kIsFloat<Type> ? fraction : 0};
  }

  [[nodiscard]] u64 sign() const { return u64{1} << (width - 1); }
  [[nodiscard]] u64 mask() const { return sign() * 2 - 1; }
  [[nodiscard]] u64 infinity() const { return sign() - (u64{1} << fraction); }
  [[nodiscard]] bool is_nan(u64 bits) const {
    return fraction != 0 && (bits & (sign() - 1)) > infinity();
  }
  [[nodiscard]] bool agree(u64 got, u64 wanted, u64 ulps) const {
    if (width == 0) return true;
    got &= mask();
    return is_nan(wanted) ? is_nan(got) : std::max(got, wanted) - std::min(got, wanted) <= ulps;
  }
};

struct Case {
  std::string text;  // %0 is the result, %1 the flag, and %2 to %4 the sources.
  Kind result;
  std::vector<Kind> sources;
  std::function<Flagged<u64>(const std::array<u64, 3>& sources, bool flag)> expected;
  u64 ulps = 0;
};

class Cases {
 public:
  enum class Unit : std::uint8_t { scalar, vector };

  Cases(const std::string& arch, Unit unit);

  // Unless `text` names its operands, they follow its first word in their usual order.
  template <class Reference>
  void add(const std::string& text, Reference reference, int archs = kAll, u64 ulps = 0) {
    if (has(archs)) add_function(text, +reference, ulps);
  }
  [[nodiscard]] bool has(int archs) const { return (archs & arch_bit_) != 0; }
  void check() const;

 private:
  // A `bool` comes after the other sources.
  template <class Result, class... Sources, std::size_t... I>
  static Result call(Result (*reference)(Sources...), const std::array<u64, 3>& sources, bool flag,
                     std::index_sequence<I...>) {
    return reference(from_bits<Sources>(std::is_same_v<Sources, bool> ? u64{flag} : sources[I])...);
  }
  template <class Result, class... Sources>
  void add_function(const std::string& text, Result (*reference)(Sources...), u64 ulps) {
    constexpr bool kIsFlagged = requires(Result result) { result.flag; };
    Case added{text, Kind::of<Result>(), {Kind::of<Sources>()...}, nullptr, ulps};
    if constexpr (kIsFlagged) added.result = Kind::of<decltype(Result::value)>();
    added.expected = [reference](const std::array<u64, 3>& sources, bool flag) -> Flagged<u64> {
      const Result result = call(reference, sources, flag, std::index_sequence_for<Sources...>());
      if constexpr (kIsFlagged) {
        return {bits_of(result.value), result.flag};
      } else if constexpr (std::is_same_v<Result, bool>) {
        return {0, result};
      } else {
        return {bits_of(result), flag};
      }
    };
    add_case(std::move(added), kIsFlagged);
  }
  void add_case(Case added, bool is_flagged);
  [[nodiscard]] std::string source() const;

  std::string arch_;
  int arch_bit_;
  bool is_scalar_;
  std::vector<Case> cases_;
};

}  // namespace kbench::emulator::testing::alu
