#include "call_syntax.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kbench/core/ascii.h"
#include "kbench/core/error.h"

namespace kbench::call_syntax {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

std::size_t closing_quote(std::string_view text, std::size_t start) {
  for (std::size_t at = start + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[start]) return at;
  }
  throw InputError("a string has no closing quote");
}

// The last character of the string or pair of brackets that starts here, or else this one.
std::size_t end_of_group(std::string_view text, std::size_t at) {
  std::string awaited;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (is_quote(c)) {
      at = closing_quote(text, at);
    } else if (const std::size_t kind = kOpeners.find(c); kind != kOpeners.npos) {
      awaited += kClosers[kind];
    } else if (kClosers.find(c) != kClosers.npos) {
      if (!awaited.ends_with(c)) throw InputError(fmt::format("'{}' closes nothing", c));
      awaited.pop_back();
    }
    if (awaited.empty()) return at;
  }
  throw InputError(fmt::format("a '{}' is missing", awaited.back()));
}

}  // namespace

std::size_t find_outside(std::string_view text, char wanted) {
  for (std::size_t at = 0; at < text.size(); at = end_of_group(text, at) + 1) {
    if (text[at] == wanted) return at;
  }
  return text.npos;
}

std::optional<std::string_view> inside(std::string_view text, char bracket) {
  if (!text.starts_with(bracket) || end_of_group(text, 0) != text.size() - 1) return std::nullopt;
  return text.substr(1, text.size() - 2);
}

std::vector<std::string_view> items(std::string_view text) {
  std::vector<std::string_view> found;
  while (!(text = ascii::trim(text)).empty()) {
    const std::size_t comma = find_outside(text, ',');
    if (comma == 0) throw InputError("a value is missing before a comma");
    found.push_back(ascii::trim(text.substr(0, comma)));
    text.remove_prefix(comma == text.npos ? text.size() : comma + 1);
  }
  return found;
}

std::optional<std::string> keyword_of(std::string_view item) {
  const std::size_t sign = item.find('=');
  if (sign == item.npos || item.substr(sign).starts_with("==")) return std::nullopt;
  const std::string_view name = ascii::trim(item.substr(0, sign));
  return ascii::is_identifier(name) ? std::optional(std::string(name)) : std::nullopt;
}

std::string unquote(std::string_view text) {
  if (closing_quote(text, 0) != text.size() - 1)
    throw InputError(fmt::format("expected a comma after the string in {:.60}", text));
  // JSON's escapes are Python's commonest, but for the single quote.
  std::string quoted = "\"";
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const bool is_escaped = text[at] == '\\';
    if (is_escaped) ++at;
    if (text[at] == '"' || (is_escaped && text[at] != '\'')) quoted += '\\';
    quoted += text[at];
  }
  const auto value = nlohmann::json::parse(quoted + '"', nullptr, false);
  if (!value.is_string()) {
    throw InputError(
        R"(a string must be one line of UTF-8, with no escapes but \\ \' \" \n \r \t and \uXXXX)");
  }
  return value.get<std::string>();
}

}  // namespace kbench::call_syntax
