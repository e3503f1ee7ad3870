#pragma once

#include "kbench/compiler/compiler.h"
#include "libraries.h"

namespace kbench {

// The names in a message's quotes, without those of a suggestion.
std::vector<std::string_view> quoted_names(std::string_view message);

// The name that the error says is not declared, without its scope, or nothing.
std::string_view unknown_name(const Diagnostic& error);

// Throws MissingFeature if a compile's first error is about a name that the real headers may have.
void check_for_missing_library(const Diagnostic& error, const Headers& headers,
                               const CompileRequest& request);

}  // namespace kbench
