#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/ascii.h"
#include "kbench/kernel/pragma.h"

// Taking apart a pragma's text, which has no comments and only single spaces.
namespace kbench {

bool is_plain_name(std::string_view text);
// Also `a::b` and `::a`.
bool is_qualified_name(std::string_view text);

// Throws InputError unless the brackets pair up, within the limit on nesting.
void check_brackets(std::string_view text, const Location& where);

// The first `mark` that is outside every (), [] and {}; npos if there is none.
std::size_t find_outside_brackets(std::string_view text, std::string_view mark);

// The trimmed parts between such marks. Empty text has none.
std::vector<std::string_view> split_outside_brackets(std::string_view text, std::string_view mark);

// These remove from the front of `text` what they return, and the spaces after it.
// A name, or nothing.
std::string_view take_name(std::string_view& text);
// What is inside the brackets, if `text` starts with `opener`.
std::optional<std::string_view> take_brackets(std::string_view& text, char opener);

std::optional<DTypeOf> parse_dtype_of(std::string_view text);

}  // namespace kbench
