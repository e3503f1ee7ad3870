#include "judging_differences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace kbench::report {
namespace {

std::string setting_in_words(const StoredSettings& settings, const std::string& name) {
  const auto found = settings.find(name);
  if (found == settings.end()) return "unset";
  const SettingValue& value = found->second;
  if (const auto* real = std::get_if<double>(&value)) return fmt::to_string(*real);
  if (const auto* whole = std::get_if<std::uint64_t>(&value)) return fmt::to_string(*whole);
  return value == SettingValue(true) ? "set" : "unset";
}

std::set<std::string> values_of_setting(std::span<const Result> results, const std::string& name) {
  std::set<std::string> values;
  for (const Result& result : results) {
    if (!result.settings.empty()) values.insert(setting_in_words(result.settings, name));
  }
  return values;
}

std::set<std::string> differences_between(std::span<const Result> before,
                                          std::span<const Result> after) {
  std::set<std::string> differences;
  for (const char* name : {"rtol", "atol", "allow-tf32", "baseline-only"}) {
    const std::set<std::string> then = values_of_setting(before, name);
    const std::set<std::string> now = values_of_setting(after, name);
    if (then.empty() || now.empty() || std::ranges::find_first_of(then, now) != then.end())
      continue;
    differences.insert(fmt::format("--{} is {} in OLD and {} in NEW", name, fmt::join(then, " or "),
                                   fmt::join(now, " or ")));
  }
  return differences;
}

}  // namespace

std::set<std::string> judging_differences(const Result& before, const Result& after) {
  return differences_between({&before, 1}, {&after, 1});
}

std::set<std::string> judging_differences(const Run& before, const Run& after) {
  return differences_between(before.results, after.results);
}

}  // namespace kbench::report
