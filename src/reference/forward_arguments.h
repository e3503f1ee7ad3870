#pragma once

#include "evaluator/object.h"
#include "returned_tensors.h"

namespace kbench {

// Checks a function's parameters against the tensors that it is given, and gives each later one the
// dim of its name, or the device's `fp8`, unless it takes its default. Throws InputError.
python::Arguments dim_arguments(const python::Function& function, const FinishedCall& call,
                                const Case& which);

}  // namespace kbench
