#include "pragma_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/core/limits.h"
#include "kbench/kernel/scanner.h"

namespace kbench {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

bool is_opener(char c) { return kOpeners.find(c) != std::string_view::npos; }
bool is_closer(char c) { return kClosers.find(c) != std::string_view::npos; }
char closer_of(char opener) { return kClosers[kOpeners.find(opener)]; }

}  // namespace

bool is_plain_name(std::string_view text) { return !take_name(text).empty() && text.empty(); }

bool is_qualified_name(std::string_view text) {
  if (text.starts_with("::")) text.remove_prefix(2);
  const std::vector<std::string_view> parts = split_outside_brackets(text, "::");
  return !parts.empty() && std::all_of(parts.begin(), parts.end(), is_plain_name);
}

void check_brackets(std::string_view text, const Location& where) {
  std::string awaited;
  for (const char c : text) {
    if (is_opener(c)) awaited += closer_of(c);
    if (static_cast<int>(awaited.size()) > limits::kExpressionDepth) {
      throw InputError(where,
                       fmt::format("brackets nest more than {} deep", limits::kExpressionDepth));
    }
    if (!is_closer(c)) continue;
    if (!awaited.ends_with(c)) throw InputError(where, fmt::format("unmatched '{}'", c));
    awaited.pop_back();
  }
  if (!awaited.empty()) {
    throw InputError(where,
                     fmt::format("missing '{}' (a pragma goes on to the next line only after "
                                 "a backslash)",
                                 awaited.back()));
  }
}

std::size_t find_outside_brackets(std::string_view text, std::string_view mark) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text.substr(at).starts_with(mark)) return at;
    if (is_opener(text[at])) ++depth;
    if (is_closer(text[at])) --depth;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view mark) {
  std::vector<std::string_view> parts;
  if (ascii::trim(text).empty()) return parts;
  while (true) {
    const std::size_t end = find_outside_brackets(text, mark);
    parts.push_back(ascii::trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + mark.size());
  }
}

std::string_view take_name(std::string_view& text) {
  if (text.empty() || !is_name_start(text[0])) return "";
  const auto ends_name = [](char c) { return !is_name_part(c) || c == '$'; };  // As in expressions.
  const std::string_view name(text.begin(), std::ranges::find_if(text, ends_name));
  text = ascii::trim(text.substr(name.size()));
  return name;
}

std::optional<std::string_view> take_brackets(std::string_view& text, char opener) {
  if (!text.starts_with(opener)) return std::nullopt;
  const std::size_t length =
      find_outside_brackets(text.substr(1), std::string(1, closer_of(opener)));
  if (length == std::string_view::npos) return std::nullopt;
  const std::string_view inside = text.substr(1, length);
  text = ascii::trim(text.substr(length + 2));
  return ascii::trim(inside);
}

std::optional<DTypeOf> parse_dtype_of(std::string_view text) {
  if (take_name(text) != "dtype") return std::nullopt;
  const auto tensor = take_brackets(text, '(');
  if (!tensor || !text.empty() || !is_plain_name(*tensor)) return std::nullopt;
  return DTypeOf{std::string(*tensor)};
}

}  // namespace kbench
