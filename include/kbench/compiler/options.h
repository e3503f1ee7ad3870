#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kbench/core/target.h"

// What `#pragma kbench option` and a build's flags may ask of the compiler. An option is one of
// compiler_options(), or "mllvm=" and a setting of LLVM's, such as "mllvm=-enable-misched=0".
namespace kbench {

const std::vector<std::string>& compiler_options();

struct ReadOptions {
  std::vector<std::string> options;   // In the order of the words.
  std::vector<std::string> problems;  // Why each of the other words gives none.
};

// The words may be options, or hipcc's flags for them.
ReadOptions read_compiler_options(const std::vector<std::string>& words);

// Each starts with a dash.
std::vector<std::string> llvm_settings(const std::vector<std::string>& options);

// The last that they ask for.
std::optional<int> wave_size_of(const std::vector<std::string>& options);

// The target with waves of that size, or nothing if it cannot run them.
std::optional<Target> with_wave_size(Target target, int lanes);
std::optional<Target> with_wave_size(Target target, const std::vector<std::string>& options);

}  // namespace kbench
