#pragma once

#include "evaluator/object.h"

namespace kbench::python {

// `tensor[index]` and `tensor[index] = value`.
at::Tensor get_elements(const at::Tensor& tensor, const Object& index);
void set_elements(const at::Tensor& tensor, const Object& index, const Object& value);

}  // namespace kbench::python
