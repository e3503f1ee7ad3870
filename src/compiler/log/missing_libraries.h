#pragma once

#include "kbench/compiler/compiler.h"
#include "libraries.h"

namespace kbench {

// The names in a message's quotes, without those of a suggestion.
std::vector<std::string_view> quoted_names(std::string_view message);

// The name that the error says is not declared, without its scope, or nothing.
std::string_view unknown_name(const Diagnostic& error);

// Such as __dp2a_lo, __fadd_rz or cudaTextureObject_t.
bool is_vendors_name(std::string_view name);

// Whether the error is about what the stand-in for `headers.partial` may lack.
bool lacks_part_of_library(const Diagnostic& error, const Headers& headers, const Target& target);

// Throws MissingFeature if a compile's first error is about a name that the real headers may have.
void check_for_missing_library(const Diagnostic& error, const Headers& headers,
                               const CompileRequest& request);

}  // namespace kbench
