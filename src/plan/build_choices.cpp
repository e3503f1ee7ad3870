#include "kbench/plan/build_choices.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/compiler/compiler.h"
#include "kbench/compiler/options.h"

namespace kbench {
namespace {

std::vector<std::string> options_in(const Pragma& pragma) {
  const auto* option = pragma.as<OptionPragma>();
  if (option == nullptr) return {};
  ReadOptions read = read_compiler_options(option->words);
  if (!read.problems.empty()) throw InputError(pragma.where, read.problems.front());
  return std::move(read.options);
}

}  // namespace

Defines with_tuning_defaults(const KernelFile& file, Defines given) {
  for (const Pragma& pragma : file.pragmas) {
    if (const auto* tune = pragma.as<TunePragma>()) given.emplace(tune->name, tune->values.front());
  }
  return given;
}

std::vector<std::string> options_of(const KernelFile& file) {
  std::vector<std::string> options;
  std::optional<int> lanes;
  for (const Pragma& pragma : file.pragmas) {
    for (const std::string& option : options_in(pragma)) {
      const std::optional<int> asked = wave_size_of({option});
      if (asked && lanes.value_or(*asked) != *asked) {
        throw InputError(pragma.where, "the file asks for waves of both 32 and 64 lanes");
      }
      if (asked) lanes = asked;
      options.push_back(option);
    }
  }
  return options;
}

Target target_for_file(const KernelFile& file, const Target& device) {
  if (std::optional<Target> target = with_wave_size(device, options_of(file))) return *target;
  const auto asking = std::ranges::find_if(
      file.pragmas, [](const Pragma& one) { return wave_size_of(options_in(one)).has_value(); });
  throw MissingFeature(
      asking->where,
      fmt::format("the file asks for waves of {} lanes, and {} has only {}{}",
                  *wave_size_of(options_in(*asking)), base_arch(device.arch), device.wave_size,
                  device.is_emulated ? "; --arch gfx1100 and --arch host have both" : ""));
}

void locate_option_errors(const KernelFile& file, std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return;
  Diagnostic& error = diagnostics.front();
  const auto says = [&](const std::string& text) {
    return error.message.find(text) != std::string::npos;
  };
  if (error.where.line != 0 || !says("-mllvm")) return;
  for (const Pragma& pragma : file.pragmas) {
    for (const std::string& setting : llvm_settings(options_in(pragma))) {
      const std::string name = setting.substr(0, setting.find('='));
      const bool is_named = says("argument '" + setting + "'") || says(name + " option");
      if (is_named || error.where.line == 0) error.where = pragma.where;
      if (is_named) return;
    }
  }
}

}  // namespace kbench
