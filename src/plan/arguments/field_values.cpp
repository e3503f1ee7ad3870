#include "field_values.h"

#include "kbench/compiler/fields.h"

namespace kbench {

std::vector<FieldValue> field_values(const LaunchPragma& launch, const std::string& kernel,
                                     std::size_t argument) {
  std::vector<FieldValue> values;
  std::vector<FieldStep> path;
  const auto visit = [&](const auto& self, const LaunchArgument& value) -> void {
    if (value.is_braced) path.push_back({value.fields.size()});
    if (value.fields.empty()) values.push_back({&value, field_query(kernel, argument, path)});
    for (const LaunchArgument& field : value.fields) {
      self(self, field);
      ++path.back().index;
    }
    if (value.is_braced) path.pop_back();
  };
  if (launch.arguments[argument].is_braced) visit(visit, launch.arguments[argument]);
  return values;
}

}  // namespace kbench
