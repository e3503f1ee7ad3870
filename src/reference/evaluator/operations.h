#pragma once

#include "evaluator/object.h"

// Python's operators, on objects of any types.
namespace kbench::python {

Object apply_operator(Op op, const Object& left, const Object& right);
// As `+=` does: a list or a tensor on the left is changed, and returned.
Object apply_in_place(Op op, const Object& left, const Object& right);
Object apply_unary(std::string_view symbol, const Object& operand);

// How containers compare their items.
bool is_same_or_equal(const Object& left, const Object& right);

}  // namespace kbench::python
