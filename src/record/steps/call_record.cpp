#include "call_record.h"

#include <algorithm>

namespace kbench {

void for_each_place(Step& step, const std::function<void(Place&, PlaceUse)>& visit) {
  const auto visit_pointers = [&](Blob& blob) {
    for (Blob::Pointer& pointer : blob.pointers) visit(pointer.place, PlaceUse::launched);
  };
  if (auto* launch = std::get_if<LaunchStep>(&step)) {
    for (Blob& argument : launch->arguments) visit_pointers(argument);
  } else if (auto* fill = std::get_if<FillStep>(&step)) {
    visit(fill->to, PlaceUse::written);
  } else if (auto* copy = std::get_if<CopyStep>(&step)) {
    visit(copy->to, PlaceUse::written);
    visit(copy->from, PlaceUse::read);
  } else if (auto* upload = std::get_if<UploadStep>(&step)) {
    visit(upload->to, PlaceUse::written);
    visit_pointers(upload->data);
  } else {
    auto& op = std::get<LibraryStep>(step);
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      const bool is_written = std::ranges::find(op.written, i) != op.written.end();
      visit(op.operands[i].place, is_written ? PlaceUse::written : PlaceUse::read);
    }
    for (std::optional<TensorPlace>& result : op.results) {
      if (result) visit(result->place, PlaceUse::result);
    }
  }
}

TensorLayout contiguous_layout(DType dtype, const Shape& shape) {
  TensorLayout layout{dtype, shape, Shape(shape.size(), 1)};
  if (numel(shape) == 0) return layout;
  for (std::size_t axis = shape.size(); axis > 1; --axis) {
    layout.strides[axis - 2] = layout.strides[axis - 1] * shape[axis - 1];
  }
  return layout;
}

bool is_contiguous(const TensorLayout& layout) {
  const Shape strides = contiguous_layout(layout.dtype, layout.shape).strides;
  for (std::size_t axis = 0; axis < strides.size(); ++axis) {
    if (layout.shape[axis] > 1 && layout.strides[axis] != strides[axis]) return false;
  }
  return true;
}

std::size_t extent_bytes(const TensorLayout& layout) {
  if (byte_size(layout.shape, layout.dtype) == 0) return 0;
  std::int64_t elements = 1;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
    const std::int64_t reach = numel({layout.shape[axis] - 1, layout.strides[axis]});
    if (__builtin_add_overflow(elements, reach, &elements)) throw InputError("a stride overflows");
  }
  return byte_size({elements}, layout.dtype);
}

bool fills(const TensorPlace& tensor, std::size_t bytes) {
  return tensor.place.offset == 0 && is_contiguous(tensor.layout) &&
         extent_bytes(tensor.layout) == bytes;
}

Step copy_between(const TensorPlace& to, const TensorPlace& from) {
  if (is_contiguous(to.layout) && is_contiguous(from.layout) &&
      to.layout.dtype == from.layout.dtype) {
    return CopyStep{to.place, from.place, extent_bytes(to.layout)};
  }
  return LibraryStep{.name = "aten::copy_",
                     .arguments = R"({"args": [{"operand": 0}, {"operand": 1}], "kwargs": {}})",
                     .operands = {to, from},
                     .written = {0},
                     .results = {std::nullopt}};
}

}  // namespace kbench
