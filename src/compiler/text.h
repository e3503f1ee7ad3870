#pragma once

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string>
#include <string_view>

// For reading logs, assembly and the environment. C++ is read by kernel/scanner.h.
namespace kbench {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `list`, which has a space on each side of every word, has this one.
inline bool is_listed(std::string_view word, std::string_view list) {
  return contains(list, " " + std::string(word) + " ");
}

// Removes what it returns from the front of `text`.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// The number that `text` starts with, or 0.
template <class Number = int>
Number leading_number(std::string_view text) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// An environment variable's value with `suffix` after it, or nothing if it is unset or empty.
inline std::string from_environment(const char* variable, const std::string& suffix = "") {
  const char* value = std::getenv(variable);
  return value == nullptr || *value == '\0' ? "" : value + suffix;
}

}  // namespace kbench
