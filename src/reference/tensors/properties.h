#pragma once

#include "evaluator/object.h"

namespace kbench::python {

// An attribute of a tensor, a dtype or a device that is no method.
std::optional<Object> torch_property(const Object& owner, const std::string& name);

}  // namespace kbench::python
