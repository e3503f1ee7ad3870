#include "kernel_choice.h"

#include <set>

#include "arguments/field_values.h"
#include "check/name_check.h"

namespace kbench {

bool is_always_compiled(const KernelFile& file, const LaunchPragma& launch) {
  const std::string_view name = unqualified(launch.kernel);
  const bool only_in_conditionals =
      file.names.mentioned.contains(name) && !file.names.unconditional.contains(name);
  return launch.template_arguments.empty() && !only_in_conditionals;
}

std::optional<std::string> launched_kernel(const CaseScope& scope, const LaunchPragma& launch) {
  try {
    return scope.fires(launch) ? std::optional(scope.kernel_name(launch)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool case_runs(const CaseScope& scope) {
  try {
    return scope.failed_requirement() == nullptr;
  } catch (const InputError&) {
    return false;
  }
}

std::optional<KernelChoice> choose_kernels(const KernelFile& file, std::span<const Case> cases,
                                           const Target& target, const Constants& constants) {
  KernelChoice choice;
  std::set<std::string> seen;
  const auto add = [&](const std::string& name, const Pragma& pragma) {
    if (seen.insert(name).second) choice.kernels.push_back({name, pragma.where});
    const LaunchPragma& launch = *pragma.as<LaunchPragma>();
    for (std::size_t at = 0; at < launch.arguments.size(); ++at) {
      for (const FieldValue& field : field_values(launch, name, at)) {
        if (seen.insert(field.query).second)
          choice.fields.push_back({field.query, pragma.where, true});
      }
    }
  };

  std::vector<const Pragma*> on_demand;
  for (const Pragma& pragma : file.pragmas) {
    const auto* launch = pragma.as<LaunchPragma>();
    if (launch == nullptr) continue;
    if (is_always_compiled(file, *launch)) {
      add(launch->kernel, pragma);
    } else {
      on_demand.push_back(&pragma);
    }
  }
  if (on_demand.empty()) return choice;

  try {
    for (const Case& which : cases) {
      const CaseScope scope(file, which, target, constants);
      if (!case_runs(scope)) continue;
      for (const Pragma* pragma : on_demand) {
        if (const auto name = launched_kernel(scope, *pragma->as<LaunchPragma>()))
          add(*name, *pragma);
      }
    }
  } catch (const NeedsConstants&) {
    return std::nullopt;
  }
  return choice;
}

KernelIndex::KernelIndex(const std::vector<NameQuery>& queries, const CodeObject& code)
    : code_(code) {
  for (const NameQuery& query : queries) indices_.emplace(query.name, indices_.size());
}

}  // namespace kbench
