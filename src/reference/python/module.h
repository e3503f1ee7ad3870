#pragma once

#include <string>
#include <string_view>

#include "python/variables.h"

namespace kbench::python {

// The part of a reference that one of its functions needs.
struct Module {
  Block body;  // In the file's order.
  std::shared_ptr<const Function> entry;
  // What it takes from outside the file, with names such as "torch.nn" and "builtins.len".
  std::vector<GlobalUse> library_uses;
};

// What that function never names may use any of Python's syntax. Throws InputError.
Module read_module(std::string_view source, const std::string& path,
                   const std::string& function = "forward");

}  // namespace kbench::python
