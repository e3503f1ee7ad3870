#pragma once

#include <cstdint>
#include <memory>

#include "kbench/core/tensor.h"

// What the judge's own kernels leave to LibTorch: strides and tiny floats. Each function queues its
// work where references run, and throws OutOfMemory or MachineError.
namespace kbench {

// A contiguous, 16-byte aligned tensor in LibTorch's memory. Copies share it.
struct HeldTensor {
  std::shared_ptr<void> owner;
  TensorView view;
};

HeldTensor unwritten_tensor(DType type, const Shape& shape);
HeldTensor contiguous_copy(const TensorView& tensor);

// These leave gaps alone. Along an axis that `to` broadcasts, it takes the first element.
void copy_elements(const TensorView& from, const TensorView& to);
void fill_elements(const TensorView& tensor, std::uint64_t bits);

// Of two with one type and shape. Waits for the device.
bool have_same_bits(const TensorView& a, const TensorView& b);

// The shape of a tiny float tensor's values, of which an fp4x2 element has two.
Shape shape_of_values(DType type, Shape shape);
// Each value of a contiguous bf16 tensor as the nearest finite one of the type. An e8m0 has no
// sign.
HeldTensor encode_tiny_floats(const TensorView& values, DType type, const Shape& shape);
// In fp32.
HeldTensor decode_tiny_floats(const TensorView& tensor);

}  // namespace kbench
