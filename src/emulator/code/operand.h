#pragma once

#include <cstdint>

namespace kbench::emulator {

// How an instruction takes an operand's bits. It decides what a constant stands for.
enum class Number : std::uint8_t { u16, i16, f16, bf16, u32, i32, f32, u64, i64, f64, bit };

constexpr int bits_in(Number number) {
  if (number <= Number::bf16) return 16;
  return number >= Number::u64 && number <= Number::f64 ? 64 : 32;
}

// Scalar registers, numbered as the hardware's operands are.
constexpr int kFlatScratch = 102, kVcc = 106, kTtmp = 108, kM0 = 124, kExec = 126;
constexpr int kScalarRegisters = 128;
// Accumulation registers follow the 256 vector ones. The spare is for the decoder's own use.
constexpr int kFirstAgpr = 256, kSpareVgpr = 512, kVectorRegisters = 513;
constexpr int kWidestOperand = 32;

// Flat addresses in these 4 GiB are LDS, or the lane's private segment. No host pointer is.
constexpr std::uint64_t kLdsAperture = std::uint64_t{1} << 48;
constexpr std::uint64_t kScratchAperture = std::uint64_t{2} << 48;

struct Operand {
  // `none` is also "off" and "null". A `literal` is a constant that follows the instruction.
  enum class Kind : std::uint8_t { none, scalar, vector, integer, literal, real, scc, vccz, execz };
  // As SDWA, op_sel or a name such as v1.h selects it.
  enum class Part : std::uint8_t { whole, byte0, byte1, byte2, byte3, word0, word1 };

  Kind kind = Kind::none;
  Part part = Part::whole;
  std::uint8_t count = 1;  // Of registers.
  bool neg = false;
  bool abs = false;
  bool sext = false;
  std::uint16_t index = 0;  // The first register.
  std::uint64_t value = 0;  // A constant; of a `real`, its bits as a double.

  static constexpr Operand scalar(int index, int count = 1) {
    return {.kind = Kind::scalar,
            .count = static_cast<std::uint8_t>(count),
            .index = static_cast<std::uint16_t>(index)};
  }
  static constexpr Operand vector(int index) {
    return {.kind = Kind::vector, .index = static_cast<std::uint16_t>(index)};
  }

  [[nodiscard]] bool is_none() const { return kind == Kind::none; }
  [[nodiscard]] bool is_scalar() const { return kind == Kind::scalar; }
  [[nodiscard]] bool is_vector() const { return kind == Kind::vector; }
  [[nodiscard]] bool is_constant() const { return kind >= Kind::integer && kind <= Kind::real; }
};

}  // namespace kbench::emulator
