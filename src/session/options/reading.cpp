#include <fmt/format.h>

#include <random>

#include "kbench/session/options.h"

namespace kbench {

std::vector<const Option*> options_of(unsigned command) {
  std::vector<const Option*> rows;
  for (const Option& option : option_table()) {
    if ((option.commands & command) != 0) rows.push_back(&option);
  }
  return rows;
}

const Option* find_option(unsigned command, std::string_view name) {
  for (const Option* option : options_of(command)) {
    if (option->name == name || (!name.empty() && option->alias == name)) return option;
  }
  return nullptr;
}

void store_option(const Option& option, const std::string& text, Options& options) {
  try {
    if (!option.field.store(text, options)) {
      throw InputError(fmt::format("'{}' is not valid; use {}", text,
                                   option.is_flag() ? "true|false" : option.form));
    }
  } catch (const InputError& error) {
    throw InputError(option.name + ": " + error.cause());
  }
  options.given[option.name].push_back(text);
}

void apply_run_config(Options& options) {
  if (!options.config) {
    if (options.paths.empty()) throw InputError("PATH or --config is required");
    return;
  }
  std::vector<ConfigKey> keys;
  for (const Option* option : options_of(Command::run)) {
    if (option->is_positional() || option->name == "config") continue;
    keys.push_back({option->name, option->field.config_form, option->field.repeats});
  }
  const RunConfig config = load_run_config(*options.config, keys);
  for (const ConfigEntry& entry : config.options) {
    // A flag replaces the config's value, except that pairs are merged by name.
    const Option& option = *find_option(Command::run, entry.key.name);
    const std::vector<std::string> flags = options.given[option.name];
    if (!flags.empty() && entry.key.form != ConfigKey::Form::pairs) continue;
    for (const ConfigValue& value : entry.values) {
      try {
        store_option(option, value.text, options);
      } catch (const InputError& error) {
        throw InputError(value.where, error.cause());
      }
    }
    for (const std::string& text : flags) store_option(option, text, options);
  }
  if (options.paths.empty()) options.paths = find_tasks_of(config);
  if (options.paths.empty())
    throw InputError({config.path}, "no tasks: add 'tasks', or give a PATH");
}

std::uint64_t random_seed() { return std::random_device{}() % 1'000'000'000; }

}  // namespace kbench
