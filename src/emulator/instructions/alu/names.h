#pragma once

#include <string>
#include <string_view>

#include "wave/lanewise.h"

namespace kbench::emulator::alu {

// ("v_a v_b", "_f32") gives "v_a_f32 v_b_f32".
inline std::string each_with(std::string_view names, std::string_view ending) {
  std::string all;
  for (const char letter : names) {
    if (letter == ' ') all += ending;
    all += letter;
  }
  return all.append(ending);
}

// The names, each ending as mnemonics do for that type.
template <class Type>
std::string typed(std::string_view names) {
  constexpr std::array kEndings{"_u16", "_i16", "_f16", "_bf16", "_u32",
                                "_i32", "_f32", "_u64", "_i64",  "_f64"};
  return each_with(names, kEndings[static_cast<int>(number_of<Type>())]);
}

template <class Type>
std::string untyped(std::string_view names) {
  return each_with(names, "_b" + std::to_string(sizeof(Type) * 8));
}

// An instruction with a second meaning under `clamp`.
inline void add_clamped(Table& table, std::string_view names, const Formula* wrapping,
                        const Formula* clamping, int quirks = 0) {
  add(table, names, wrapping, quirks | kClampedRow);
  add(table, each_with(names, ":clamp"), clamping, quirks);
}

}  // namespace kbench::emulator::alu
