#pragma once

#include "evaluator/object.h"

// Classes and their instances, which are callables with members.
namespace kbench::python {

// Nothing if `owner` is neither.
std::optional<Object> member_of(const Object& owner, const std::string& name);

void set_attribute(const Object& owner, const std::string& name, Object value);

}  // namespace kbench::python
