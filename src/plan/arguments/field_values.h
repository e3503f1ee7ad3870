#pragma once

#include <string>
#include <vector>

#include "kbench/kernel/pragma.h"

namespace kbench {

// A pointer, a number or an empty pair of braces, at any depth of an argument in braces.
struct FieldValue {
  const LaunchArgument* value;
  std::string query;  // The constant that tells its place and type.
};

// None for an argument that is not in braces. `kernel` has its template arguments.
std::vector<FieldValue> field_values(const LaunchPragma& launch, const std::string& kernel,
                                     std::size_t argument);

}  // namespace kbench
