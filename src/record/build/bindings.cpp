#include "bindings.h"

#include <fmt/format.h>

#include <set>

#include "kbench/kernel/scanner.h"

namespace kbench::build {

std::string launcher_bindings(const SourceOutline& unit, ParameterNames& names) {
  std::set<std::string> with_c_linkage;
  std::string code;
  for (const HostFunction& function : unit.host_functions) {
    const std::string name = function.scope + function.name;
    if (function.has_c_linkage) with_c_linkage.insert(name);
    if (!function.is_defined || !with_c_linkage.contains(name) || function.name == "main") continue;
    if (!names.emplace(function.name, function.parameters).second) continue;
    code += fmt::format("{}KBENCH_BIND_LAUNCHER(\"{}\", {})\n", line_mark(function.where),
                        function.name, name);
  }
  return code.empty() ? "" : "#include <kbench/bind.h>\n" + code;
}

ParameterNames bound_parameter_names(std::span<const SplitSource> units) {
  std::map<std::string, const HostFunction*> functions;
  for (const SplitSource& unit : units) {
    for (const HostFunction& function : unit.outline().host_functions) {
      const HostFunction*& known = functions[function.name];
      if (known == nullptr || (function.is_defined && !known->is_defined)) known = &function;
    }
  }
  ParameterNames names;
  for (const SplitSource& unit : units) {
    for (const Binding& binding : unit.outline().bindings) {
      if (binding.lambda_parameters) names.emplace(binding.name, *binding.lambda_parameters);
      for (const std::string& word : binding.mentions) {
        const auto found = functions.find(word);
        if (found != functions.end()) names.emplace(binding.name, found->second->parameters);
      }
    }
  }
  return names;
}

}  // namespace kbench::build
