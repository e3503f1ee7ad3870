#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kbench/core/hash.h"
#include "kbench/judge/rules.h"
#include "kbench/session/options.h"

namespace kbench {
namespace {

struct FlagWriter {
  std::string flag;
  std::vector<std::string>& words;

  void operator()(std::monostate) const {}
  void operator()(bool value) const { words.push_back(value ? flag : flag + "=false"); }
  void operator()(const std::string& value) const {
    if (value.starts_with('-')) return words.push_back(flag + "=" + value);
    words.insert(words.end(), {flag, value});
  }
  void operator()(const std::vector<std::string>& values) const {
    for (const std::string& value : values) (*this)(value);
  }
  void operator()(const Defines& defines) const {
    for (const auto& define : defines) (*this)(define.first + "=" + define.second);
  }
  void operator()(auto number) const { (*this)(fmt::to_string(number)); }
};

bool is_default(const Option& option, const Options& options) {
  static const Options defaults;
  return option.field.value(options) == option.field.value(defaults);
}

}  // namespace

std::vector<std::string> flags_of(const Options& options, std::initializer_list<Changes> which) {
  std::vector<std::string> words;
  for (const Option* option : options_of(Command::run)) {
    if (std::count(which.begin(), which.end(), option->changes) == 0) continue;
    // Another run would draw its own seed.
    if (option->changes != Changes::seed_or_device && is_default(*option, options)) continue;
    std::visit(FlagWriter{"--" + option->name, words}, option->field.value(options));
  }
  return words;
}

StoredSettings stored_settings(const Options& options) {
  StoredSettings settings;
  for (const Option& option : option_table()) {
    if (option.changes >= Changes::verdict) settings[option.name] = option.field.value(options);
  }
  return settings;
}

// Flags leave out what has its default, so a new option changes no stored hash.
std::string settings_hash(const Settings& settings) {
  return sha256(
      fmt::format("rules {} {}", kRulesVersion,
                  flags_of({.settings = settings}, {Changes::verdict, Changes::each_case})));
}

}  // namespace kbench
