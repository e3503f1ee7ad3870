#pragma once

#include "python/syntax.h"

namespace kbench::python {

// The call of kClassMaker that a `class` statement stands for. Throws InputError.
Expression class_of(const std::string& name, Expression bases, Block body, const std::string& path);

}  // namespace kbench::python
