#pragma once

#include <string_view>

namespace kbench {

// What an honest kernel's version of an operator may cost.
enum class OperatorError {
  none,      // It moves, picks or makes values.
  relative,  // A few roundings of its operands and its result.
  absolute,  // Also a few roundings of 1, as in 1 + erf(x), exp(x) - 1 or log(1 + x).
};

// Takes ATen's name, such as "aten::add_". An operator that is not known is given the most room.
OperatorError error_of_operator(std::string_view name);

}  // namespace kbench
