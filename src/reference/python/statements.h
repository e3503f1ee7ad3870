#pragma once

#include <span>

#include "python/syntax.h"
#include "python/tokens.h"

namespace kbench::python {

// Parses lines of which none is indented less than the first. Throws InputError.
Block parse_block(std::span<const Line> lines, const std::string& path);

}  // namespace kbench::python
