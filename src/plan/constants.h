#pragma once

#include <exception>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "kbench/core/target.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/results/result.h"

namespace kbench {

// The kernel file's own numeric constants.
struct Constants {
  std::map<std::string, Value> values;
  bool complete = false;  // Until the compiler has answered, only the defines are here.
};

// Thrown on asking for a constant that only a compile can tell.
struct NeedsConstants : std::exception {};

// The defines that are plain numbers and that the file leaves alone.
Constants constants_from_defines(const KernelFile& file, const Defines& defines);

// The value of an expression without names, if that is what the text is.
std::optional<Value> literal_value(std::string_view text);

// warp_size and compute_units.
const std::map<std::string, int Target::*, std::less<>>& builtin_values();

}  // namespace kbench
