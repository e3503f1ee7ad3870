#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "kbench/session/options.h"

// How each type of option is read from text, and how it is shown.
namespace kbench::options {

bool parse(const std::string& text, bool& value);
bool parse(const std::string& text, std::string& value);
bool parse(const std::string& text, std::vector<std::string>& values);
bool parse(const std::string& text, Defines& defines);
bool parse(const std::string& text, DType& type);
bool parse(const std::string& text, CaseSet& cases);
bool parse(const std::string& text, DeviceChoice& device);
bool parse(const std::string& text, Shard& shard);

// No option is negative. CLI11 would take 010 for octal.
template <class Number>
requires std::is_arithmetic_v<Number>
bool parse(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() &&
         std::isfinite(static_cast<double>(number)) && static_cast<double>(number) >= 0;
}

template <class T>
bool parse(const std::string& text, std::optional<T>& value) {
  return parse(text, value.emplace());
}

SettingValue shown(DType type);
SettingValue shown(CaseSet cases);
SettingValue shown(const DeviceChoice& device);
SettingValue shown(const Shard& shard);
inline SettingValue shown(int number) { return static_cast<std::uint64_t>(number); }

template <class T>
SettingValue shown(const T& value) {
  return value;
}

template <class T>
SettingValue shown(const std::optional<T>& value) {
  return value ? shown(*value) : SettingValue();
}

// A member of Options, or of one of its parts.
template <class T, class Owner>
auto& member_of(auto& options, T Owner::*member) {
  if constexpr (std::is_same_v<Owner, Settings>) {
    return options.settings.*member;
  } else if constexpr (std::is_same_v<Owner, Tolerance>) {
    return options.settings.tolerance.*member;
  } else if constexpr (std::is_same_v<Owner, DeviceRequest>) {
    return options.device.*member;
  } else {
    return options.*member;
  }
}

// `check` may rewrite the text. A run config reads a plain text as `text_form` says.
template <class T, class Owner>
OptionField field(T Owner::*member, const CLI::Validator& check = {},
                  ConfigKey::Form text_form = ConfigKey::Form::path) {
  using Form = ConfigKey::Form;
  constexpr bool kList = std::is_same_v<T, std::vector<std::string>>;
  constexpr bool kPairs = std::is_same_v<T, Defines>;
  constexpr bool kText = kList || std::is_assignable_v<T&, std::string>;
  return {.store =
              [member, check](std::string text, Options& options) {
                return check(text).empty() && parse(text, member_of(options, member));
              },
          .value = [member](const Options& options) { return shown(member_of(options, member)); },
          .config_form = std::is_same_v<T, bool> ? Form::flag
                         : kPairs                ? Form::pairs
                         : kText                 ? text_form
                                                 : Form::word,
          .repeats = kList || kPairs};
}

}  // namespace kbench::options
