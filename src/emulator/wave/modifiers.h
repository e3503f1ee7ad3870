#pragma once

#include <optional>

#include "code/table.h"
#include "lanewise.h"

namespace kbench::emulator {

// What the text of a lanewise instruction adds to its formula, beyond its operands' own marks.
struct Modifiers {
  // What becomes of the rest of a register when a part of it is written.
  enum class Rest : u8 { zeros, sign, kept };

  int first_source = 1;
  bool is_plain = true;  // Nothing below applies, and no operand has a mark.
  bool clamp = false;
  bool writes_exec = false;
  Rest rest = Rest::zeros;
  float scale = 1;  // omod
  std::optional<Dpp> dpp;
};

constexpr bool is_float(Number number) {
  return number == Number::f16 || number == Number::bf16 || number == Number::f32 ||
         number == Number::f64;
}

}  // namespace kbench::emulator
