#include "kbench/plan/layouts.h"

namespace kbench {

TensorLayout contiguous_layout(DType dtype, const Shape& shape) {
  return {dtype, shape, strides_of(shape)};
}

TensorLayout layout_of(const CaseTensor& tensor) {
  return {tensor.dtype, tensor.shape, strides_of(tensor.shape, tensor.strides)};
}

std::size_t extent_bytes(const TensorLayout& layout) {
  return span_bytes(layout.shape, layout.strides, layout.dtype);
}

bool lie_alike(const TensorLayout& a, const TensorLayout& b) {
  if (a.shape != b.shape || size_of(a.dtype) != size_of(b.dtype)) return false;
  for (std::size_t axis = 0; axis < a.shape.size(); ++axis) {
    if (a.shape[axis] > 1 && a.strides[axis] != b.strides[axis]) return numel(a.shape) == 0;
  }
  return true;
}

bool is_contiguous(const TensorLayout& layout) {
  return lie_alike(layout, contiguous_layout(layout.dtype, layout.shape));
}

bool has_gaps(const CaseTensor& output) {
  return span_bytes(output) > byte_size(output.shape, output.dtype);
}

std::size_t buffer_seen_as(const Case& which, std::size_t buffer) {
  for (std::size_t i = 0; i < which.outputs.size(); ++i) {
    if (which.outputs[i].updates == buffer) return which.inputs.size() + i;
  }
  return buffer;
}

}  // namespace kbench
