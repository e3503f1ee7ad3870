#pragma once

#include "evaluator/object.h"
#include "kbench/task/case.h"

namespace kbench {

// Checks forward()'s parameters against the case's inputs, and gives each later one the dim of its
// name, unless it takes its default. Throws InputError.
python::Arguments dim_arguments(const python::Function& forward, const Location& where,
                                const Case& which);

}  // namespace kbench
