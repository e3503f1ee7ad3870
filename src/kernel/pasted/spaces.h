#pragma once

#include <string>
#include <string_view>

// A copy from a web page has Unicode's other spaces, which become plain ones here, and characters
// of no width, which go. Lines keep their numbers.
namespace kbench {

std::string with_plain_spaces(std::string_view text);

// These leave alone the literals that are data.
std::string cpp_with_plain_spaces(std::string_view text);
std::string python_with_plain_spaces(std::string_view text);

}  // namespace kbench
