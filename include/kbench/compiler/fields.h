#pragma once

#include <span>
#include <string>

#include "kbench/compiler/compiler.h"

// The layout of a struct, an array or a vector that a kernel takes by value.
namespace kbench {

// Into one of `count` fields. A count of 0 stays at a whole that may be all zeros.
struct FieldStep {
  std::size_t count = 0;
  std::size_t index = 0;
};

struct Field {
  std::size_t offset = 0;  // From the parameter's start.
  Parameter type;
};

// A constant to ask the compiler for. It is absent unless each step counts the fields rightly.
std::string field_query(const std::string& kernel, std::size_t parameter,
                        std::span<const FieldStep> path);
Field read_field(const Value& constant);

}  // namespace kbench
