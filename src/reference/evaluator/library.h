#pragma once

#include "evaluator/object.h"
#include "python/variables.h"

// What lies outside a reference's file: the builtins, math and torch.
namespace kbench::python {

// For a name such as "torch.nn.functional.relu" or "builtins.len".
const Object& library_object(const std::string& dotted);

Object attribute_of(const Object& owner, const std::string& name);

// Refuses what the library lacks, without running anything.
void check_available(const GlobalUse& use);

}  // namespace kbench::python
