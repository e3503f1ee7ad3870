#pragma once

#include <kbench/callable.h>

#include "python_value.h"

namespace kbench::stand_in {

struct BoundParameter {
  std::string kind;
  std::function<bool(Handle value, bool convert)> accepts;
  std::string dtype{};
  std::string name{};
  Handle default_value{};
  bool may_convert = true;
};

// Each overload is one of these.
struct BoundFunction {
  std::string name;
  std::vector<BoundParameter> parameters;
  std::function<Handle(const Handle* arguments)> invoke;
};

BoundFunction bound_function(std::string name, const Callable& callable);
// Runs the bindings of the host half that was loaded last.
std::vector<BoundFunction> take_bound_functions();
// What TORCH_LIBRARY has defined since the last call.
std::vector<BoundFunction> take_library_operators();
Handle call_overloads(const std::vector<BoundFunction>& functions, const std::string& name,
                      Handle args, const pybind11::dict& kwargs);

}  // namespace kbench::stand_in
