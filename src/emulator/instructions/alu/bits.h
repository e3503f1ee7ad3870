#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

#include "code/instruction.h"
#include "wave/lanes.h"

// Operations on integers that the scalar and the vector units both have.
namespace kbench::emulator::alu {

template <class Type>
constexpr u32 kWidth = sizeof(Type) * 8;

// Like rows share a lambda by giving it a constant, which their `detail` holds above the quirks.
constexpr int kQuirkBits = 8;

constexpr Operand constant(u64 value) { return {.kind = Operand::Kind::integer, .value = value}; }

template <class Type>
Type shifted_left(Type value, u32 count) {
  return static_cast<Type>(value << count % kWidth<Type>);
}

template <class Type>
Type shifted_right(Type value, u32 count) {
  return static_cast<Type>(value >> count % kWidth<Type>);
}

// Extended as the type's sign says.
template <class Type>
Type field_of(Type value, u32 offset, u32 width) {
  const u32 unused = kWidth<Type> - std::min(width, kWidth<Type>);
  return width == 0 ? 0 : shifted_right(shifted_left(shifted_right(value, offset), unused), unused);
}

template <class Type>
Type field_mask(u32 width, u32 offset) {
  return shifted_left(shifted_left(Type{1}, width) - 1, offset);
}

template <class Type>
Type reversed(Type value) {
  Type mask = ~Type{0};
  for (u32 span = kWidth<Type> / 2; span > 0; span /= 2) {
    mask ^= mask << span;
    value = (value >> span & mask) | (value << span & ~mask);
  }
  return value;
}

// These three give -1 if no other bit ends the run.
template <class Type>
i32 trailing_zeros(Type value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <class Type>
i32 leading_zeros(Type value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class Type>
i32 leading_signs(Type value) {
  return leading_zeros(static_cast<std::make_unsigned_t<Type>>(value < 0 ? ~value : value));
}

template <class Type>
Type high_product(Type a, Type b) {
  using Wide = std::conditional_t<std::is_signed_v<Type>, i64, u64>;
  return static_cast<Type>(Wide{a} * b >> 32);
}

// Each bit of the result is bit 2a + b of `truth`.
template <class Type>
Type by_truth_table(u32 truth, Type a, Type b) {
  const auto row = [truth](int number) { return Type{0} - (truth >> number & 1); };
  return (row(0) & ~a & ~b) | (row(1) & ~a & b) | (row(2) & a & ~b) | (row(3) & a & b);
}

template <class Type>
Type saturated(i64 exact) {
  using Limits = std::numeric_limits<Type>;
  return static_cast<Type>(std::clamp<i64>(exact, Limits::min(), Limits::max()));
}

}  // namespace kbench::emulator::alu
