#pragma once

#include <ATen/core/Tensor.h>

#include "kbench/reference/held_tensor.h"

namespace kbench {

// The device that references run on.
at::Device torch_device();

at::ScalarType to_scalar_type(DType type);
std::optional<DType> from_scalar_type(at::ScalarType type);

// Shares the view's memory.
at::Tensor wrap_tensor(const TensorView& view);
// These two take a tensor of one of kbench's types. That of the second is contiguous.
TensorView view_of(const at::Tensor& tensor);
HeldTensor hold(const at::Tensor& tensor);

// Whether it has a floating-point type that can be widened and moved: not a tiny one.
bool has_arithmetic_floats(const at::Tensor& tensor);
// Always a new tensor. A tiny float can only keep its type.
at::Tensor copy_as(const at::Tensor& tensor, at::ScalarType type,
                   at::MemoryFormat format = at::MemoryFormat::Preserve);

}  // namespace kbench
