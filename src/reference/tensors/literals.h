#pragma once

#include "evaluator/object.h"

// Between tensors and nested lists of numbers.
namespace kbench::python {

// As torch.tensor() makes it, on the host.
at::Tensor tensor_from(const Object& data, std::optional<at::ScalarType> dtype);

Object nested_list_of(const at::Tensor& tensor);

}  // namespace kbench::python
