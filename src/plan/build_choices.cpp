#include "kbench/plan/build_choices.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "kbench/compiler/compiler.h"
#include "kbench/core/suggestion.h"

namespace kbench {

Defines with_tuning_defaults(const KernelFile& file, Defines given) {
  for (const Pragma& pragma : file.pragmas) {
    if (const auto* tune = pragma.as<TunePragma>()) given.emplace(tune->name, tune->values.front());
  }
  return given;
}

std::vector<std::string> options_of(const KernelFile& file) {
  const std::vector<std::string>& known = compiler_options();
  std::set<std::string> options;
  for (const Pragma& pragma : file.pragmas) {
    const auto* option = pragma.as<OptionPragma>();
    if (option == nullptr) continue;
    options.insert(option->name);
    if (std::ranges::find(known, option->name) != known.end()) continue;
    std::string hint = did_you_mean(option->name, known);
    if (hint.empty()) hint = fmt::format("; the options are {}", fmt::join(known, ", "));
    throw InputError(pragma.where, fmt::format("unknown option '{}'{}", option->name, hint));
  }
  return {options.begin(), options.end()};
}

}  // namespace kbench
