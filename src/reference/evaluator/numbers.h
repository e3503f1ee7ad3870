#pragma once

#include "evaluator/object.h"

// Python's arithmetic on bool, int, float and complex. What raises there is refused here.
namespace kbench::python {

// For the operators up to `!=`.
Object apply_to_numbers(Op op, const Object& left, const Object& right);

// Python's int() of a float.
Int truncated(double real);

[[noreturn]] void refuse_operands(Op op, const Object& left, const Object& right);

}  // namespace kbench::python
