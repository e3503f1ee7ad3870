#pragma once

#include <string>

#include "kbench/kernel/scanner.h"
#include "libraries.h"

namespace kbench {

// Keeps the includes of `headers.real`, blanks those of the other headers that kbench knows, and
// turns the rest into an #error with advice. Lines keep their numbers. With a host half the rest
// are blanked too, since its compiler has settled which headers exist.
std::string with_chosen_includes(const ScannedText& source, const CompileRequest& request,
                                 const Headers& headers);

bool is_standard_header(std::string_view header);

// The name in `#include <name>` or `#include "name"`; for any other form, its first token.
std::string included_header(const LogicalLine& line, const ScannedText& source);

}  // namespace kbench
