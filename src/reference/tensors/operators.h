#pragma once

#include "evaluator/object.h"

// LibTorch's operators, called with Python's objects. An overload is picked as PyTorch picks it.
namespace kbench::python {

// As in `torch.add(x, y)`, `x.add(y)` and `torch.ops.aten.add(x, y)`.
enum class CallStyle { function, method, aten };

// For a name such as "add", or "add.Tensor". Refuses one that reaches outside the tensors.
std::optional<Object> find_operator(const std::string& name, CallStyle style);

Object call_operator(const std::string& name, Objects arguments);

}  // namespace kbench::python
