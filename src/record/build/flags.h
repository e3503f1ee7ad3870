#pragma once

#include "extension.h"

namespace kbench::build {

// What an extension's flags come to.
struct Flags {
  Defines defines;
  std::vector<std::string> options;  // See compiler/options.h.
  bool is_cxx20 = false;
};

Flags read_flags(const ExtensionSource& source);

// What the vendors' compilers and PyTorch's build define for this unit, and then the user's own.
std::string defining_text(const ExtensionSource& source, const SourceUnit& unit, const Flags& flags,
                          const Target& target);

}  // namespace kbench::build
