#pragma once

#include <span>
#include <string>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/task/case.h"

namespace kbench {

struct PragmaNames {
  // What to ask the compiler. Those that may be absent are names of kbench's own, such as a dim,
  // which the file might define as well.
  std::vector<NameQuery> constants;
  std::vector<std::string> suggestions;  // The names that a misspelt one may have meant.
};

// Checks every name in the pragmas, whether or not a case would evaluate it. Throws InputError.
PragmaNames check_names(const KernelFile& file, std::span<const Case> cases,
                        const Defines& defines);

// The `c` of `a::b::c`.
std::string_view unqualified(std::string_view name);

}  // namespace kbench
