#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "kbench/compiler/compiler.h"
#include "kbench/compiler/elf_file.h"
#include "libraries.h"

namespace kbench {

// One translation unit, ready for a compiler.
struct Translation {
  // The user's code, then what kbench appends to it. The includes that the prelude stands in for
  // are blanked. A backend puts its own prelude, device_code/portable.h, `headers.own` and the
  // defines before it.
  std::string source;
  Defines defines;
  std::vector<std::string> options;
  std::vector<NameQuery> kernels;
  Target target;
  bool uses_half = true;  // False if the user's code names no 16-bit floating type.
  bool has_host_half = false;
  Headers headers;
  bool checks_indices = false;  // For a CheckedBuild.

  [[nodiscard]] bool has_option(std::string_view name) const {
    return std::ranges::count(options, name) > 0;
  }
};

struct Translated {
  std::string binary;  // Empty if the source is at fault.
  std::string log;     // In the compiler's words, with the user's file names and lines.
  std::vector<std::string> symbols;        // One per kernel.
  std::vector<KernelResources> resources;  // One per kernel.
  bool is_refused_by_stand_in = false;  // By a compiler of plain C++, where a GPU's may not refuse.
};

// What each of the three compilers provides. translate() throws MachineError as compile() does.
struct Backend {
  CompilerInfo (*describe)();
  Translated (*translate)(const Translation&);
  bool folds_const_floats = true;  // Whether a plain `const float` is a constant expression.
  ObjectTraits objects;
};

Backend hiprtc_backend();
Backend nvrtc_backend();
Backend host_backend();

// A file below device_code/, which the build embeds.
std::string_view compiler_device_code(std::string_view name);

}  // namespace kbench
