#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Python's brackets, commas and strings. These throw InputError without a location.
namespace kbench::call_syntax {

inline bool is_quote(char c) { return c == '\'' || c == '"'; }

// The first `wanted` that is in no bracket or string, or npos.
std::size_t find_outside(std::string_view text, char wanted);

// What the brackets hold, if the whole text is one pair that opens with `bracket`.
std::optional<std::string_view> inside(std::string_view text, char bracket);

// What the commas part, trimmed. None is empty, and a comma may follow the last.
std::vector<std::string_view> items(std::string_view text);

// The `eps` of `eps=1e-5`.
std::optional<std::string> keyword_of(std::string_view item);

// The value of a text that starts with a quote, as valid UTF-8.
std::string unquote(std::string_view text);

}  // namespace kbench::call_syntax
