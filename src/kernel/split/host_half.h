#pragma once

#include "kbench/kernel/split.h"
#include "parse/parsed_source.h"

namespace kbench::split {

// Fills the outline's kernels, and what is unsupported.
std::string make_host_half(const ParsedSource& source, SourceOutline& outline);

}  // namespace kbench::split
