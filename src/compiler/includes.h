#pragma once

#include <string>

#include "kbench/kernel/scanner.h"

namespace kbench {

// Blanks the includes of the vendors' and the standard headers, and turns each other one into an
// #error with advice, so that no compiler reads a header of the machine. Lines keep their numbers.
// With a host half all are blanked, since its compiler has settled which headers exist.
std::string without_includes(const ScannedText& source, bool has_host_half);

bool is_standard_header(std::string_view header);

// The name in `#include <name>` or `#include "name"`; for any other form, its first token.
std::string included_header(const LogicalLine& line, const ScannedText& source);

}  // namespace kbench
