#pragma once

#include "alu_cases.h"

// What the scalar and the vector tests both expect, worked out a bit at a time or in wide types.
namespace kbench::emulator::testing::alu {

template <class Type>
constexpr u32 kWidth = sizeof(Type) * 8;

// As mnemonics end: "_f32".
template <class Type>
std::string ending() {
  const std::string kind = kIsFloat<Type> ? "_f" : std::is_signed_v<Type> ? "_i" : "_u";
  return kind + std::to_string(kWidth<Type>);
}

template <class Type>
bool bit(Type value, u32 number) {
  return (bits_of(value) >> number & 1) != 0;
}

template <class Type, class Bit>
Type from_each_bit(Bit bit_at) {
  u64 bits = 0;
  for (u32 n = 0; n < kWidth<Type>; ++n) bits |= u64{bit_at(n)} << n;
  return from_bits<Type>(bits);
}

template <class Type>
Type extracted(Type value, u32 offset, u32 width) {
  return from_each_bit<Type>([&](u32 n) {
    const u32 from = offset % kWidth<Type> + n;
    const u32 last = std::min(offset % kWidth<Type> + width, kWidth<Type>) - 1;
    return width != 0 && (from <= last || std::is_signed_v<Type>)&&bit(value, std::min(from, last));
  });
}

template <class Type>
Type raised(Type value, u32 count) {
  count %= kWidth<Type>;
  return from_each_bit<Type>([&](u32 n) { return n >= count && bit(value, n - count); });
}

template <class Type>
Type ones(u32 width, u32 offset) {
  return raised(from_each_bit<Type>([&](u32 n) { return n < width % kWidth<Type>; }), offset);
}

template <class Type>
Type mirrored(Type value) {
  return from_each_bit<Type>([&](u32 n) { return bit(value, kWidth<Type> - 1 - n); });
}

template <class Type>
i32 first(bool wanted, Type value) {
  for (u32 n = 0; n < kWidth<Type>; ++n) {
    if (bit(value, n) == wanted) return static_cast<i32>(n);
  }
  return -1;
}

template <class Type>
Flagged<Type> wrapped(i128 exact) {
  return {static_cast<Type>(exact), static_cast<Type>(exact) != exact};
}

template <class Type>
Type clamped(i128 exact) {
  using Limits = std::numeric_limits<Type>;
  return static_cast<Type>(std::clamp<i128>(exact, Limits::min(), Limits::max()));
}

template <class Float>
Float lower(Float a, Float b) {
  if (std::isnan(Exact{a}) || std::isnan(Exact{b})) return std::isnan(Exact{a}) ? b : a;
  return a < b || (a == b && std::signbit(Exact{a})) ? a : b;
}

template <class Float>
Float higher(Float a, Float b) {
  return Float(-lower(Float(-a), Float(-b)));
}

// A product of these has too many bits for a long double.
template <class Float>
Float fused(Float a, Float b, Float c) {
  if constexpr (std::is_same_v<Float, F16>) {
    return F16(a * b + c);
  } else {
    return std::fma(a, b, c);
  }
}

template <class Type>
void add_comparisons(Cases& cases, const std::string& prefix, const std::string& unequal) {
  const auto add = [&](const std::string& name, bool (*reference)(Type, Type)) {
    cases.add(prefix + name + ending<Type>(), reference);
  };
  add("lt", [](Type a, Type b) { return a < b; });
  add("le", [](Type a, Type b) { return a <= b; });
  add("eq", [](Type a, Type b) { return a == b; });
  add("ge", [](Type a, Type b) { return a >= b; });
  add("gt", [](Type a, Type b) { return a > b; });
  add(unequal, [](Type a, Type b) { return a < b || a > b; });
  if constexpr (kIsFloat<Type>) {
    add("nlt", [](Type a, Type b) { return !(a < b); });
    add("nle", [](Type a, Type b) { return !(a <= b); });
    add("neq", [](Type a, Type b) { return a != b; });
    add("nge", [](Type a, Type b) { return !(a >= b); });
    add("ngt", [](Type a, Type b) { return !(a > b); });
    add("nlg", [](Type a, Type b) { return !(a < b || a > b); });
    add("o", [](Type a, Type b) { return !std::isunordered(Exact{a}, Exact{b}); });
    add("u", [](Type a, Type b) { return std::isunordered(Exact{a}, Exact{b}); });
  }
}

}  // namespace kbench::emulator::testing::alu
