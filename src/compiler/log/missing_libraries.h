#pragma once

#include "kbench/compiler/compiler.h"
#include "libraries.h"

namespace kbench {

// Throws MissingFeature if a compile's first error is about a name that the real headers may have.
void check_for_missing_library(const Diagnostic& error, const Headers& headers,
                               const CompileRequest& request);

}  // namespace kbench
