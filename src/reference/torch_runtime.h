#pragma once

#include <ATen/core/Tensor.h>

#include "kbench/core/tensor.h"

namespace kbench {

// The device that references run on.
at::Device torch_device();

at::ScalarType to_scalar_type(DType type);
std::optional<DType> from_scalar_type(at::ScalarType type);

// Shares the view's memory, which is contiguous unless there are strides.
at::Tensor wrap_tensor(const TensorView& view, at::OptionalIntArrayRef strides = std::nullopt);

}  // namespace kbench
