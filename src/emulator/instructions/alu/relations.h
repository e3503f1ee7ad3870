#pragma once

#include <array>
#include <string_view>

#include "wave/lanes.h"

namespace kbench::emulator::alu {

constexpr u32 kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8;

// A comparison holds for a set of the relations above, which is its place in these lists.
constexpr std::array<std::string_view, 8> kIntegerComparisons{"f",  "lt", "eq", "le",
                                                              "gt", "ne", "ge", "t"};
constexpr std::array<std::string_view, 16> kFloatComparisons{
    "f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
    "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "t"};

template <class Type>
bool holds(Type a, Type b, u32 relations) {
  const u32 relation = (a < b ? kLess : 0) | (a == b ? kEqual : 0) | (a > b ? kGreater : 0);
  return ((relation == 0 ? kUnordered : relation) & relations) != 0;
}

}  // namespace kbench::emulator::alu
