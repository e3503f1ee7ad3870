#pragma once

#include <ATen/core/function_schema.h>
#include <ATen/core/stack.h>

#include "tensors/operators.h"

namespace kbench::python {

// PyTorch prefers an overload that needs no number as a tensor, and no tensor as a number.
enum class Fit { exact, converted };

// Fills the stack with all of the overload's arguments, if these fit it.
bool fit_arguments(const c10::FunctionSchema& schema, const Arguments& given, CallStyle style,
                   Fit fit, torch::jit::Stack& stack);

// A torch.dtype, or one of Python's types that stands for one.
std::optional<at::ScalarType> dtype_in(const Object& object);
// In a run that is widened to fp64, fp32 means fp64.
at::ScalarType as_run_means_it(at::ScalarType dtype);

// "cuda" is the run's device, whatever that is.
at::Device device_named(const std::string& name);

}  // namespace kbench::python
