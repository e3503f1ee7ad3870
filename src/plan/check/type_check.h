#pragma once

#include "case_scope.h"
#include "kernel_choice.h"

namespace kbench {

// Checks each launch's arguments against its kernel's parameters, and each copy's two types.
// Throws InputError for what makes the file a compile_error.
void check_types(const KernelFile& file, const CaseScope& scope, const KernelIndex& kernels);

}  // namespace kbench
