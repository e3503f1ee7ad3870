#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "kbench/kernel/pragma.h"

// All of these throw InputError at `where`.
namespace kbench {

// The text after `#pragma kbench`, without comments and with single spaces.
Pragma parse_pragma(std::string_view text, const Location& where);

// The text after `launch`. Unset if it has not the form of one.
std::optional<LaunchPragma> parse_launch(std::string_view text, const Location& where);

// The text between a kernel's angle brackets.
std::vector<TemplatePiece> parse_template_arguments(std::string_view text, const Location& where);

LaunchArgument parse_launch_argument(std::string_view text, const Location& where);

}  // namespace kbench
