#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "kbench/core/dtype.h"

namespace kbench {

using Shape = std::vector<std::int64_t>;

// These throw InputError, without a location, where the result would overflow.
std::int64_t numel(const Shape& shape);
std::size_t byte_size(const Shape& shape, DType type);
// From the first element to the end of the last. No strides mean a contiguous tensor.
std::size_t span_bytes(const Shape& shape, const Shape& strides, DType type);

// The strides that are given, or else those of a contiguous tensor.
Shape strides_of(const Shape& shape, const Shape& strides = {});

// "[512, 16384]"
std::string to_string(const Shape& shape);
// The coordinates of the element at a row-major index.
Shape coordinates(const Shape& shape, std::int64_t index);
// "2.00 GiB"
std::string format_bytes(std::size_t bytes);

// A tensor in device memory that someone else owns.
struct TensorView {
  void* data = nullptr;
  DType dtype = DType::fp32;
  Shape shape;
  Shape strides;  // In elements. Empty if it is contiguous and row-major.
};

// How a tensor's elements lie in memory, from its first.
struct TensorLayout {
  DType dtype = DType::fp32;
  Shape shape;
  Shape strides;  // In elements.

  bool operator==(const TensorLayout&) const = default;
};

}  // namespace kbench
