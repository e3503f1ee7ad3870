#pragma once

#include <vector>

#include "kbench/compiler/compiler.h"

namespace kbench {

// g++ is not the last word on HIP. Throws MissingFeature if a GPU's compiler accepts the request
// that it has refused with `errors`, and otherwise gives the errors to show.
std::vector<Diagnostic> confirmed_by_gpu_compiler(const CompileRequest& request,
                                                  std::vector<Diagnostic> errors);

}  // namespace kbench
