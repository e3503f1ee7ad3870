#include "kbench/core/tensor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "kbench/core/error.h"

namespace kbench {

std::int64_t numel(const Shape& shape) {
  std::int64_t count = 1;
  for (const std::int64_t size : shape) {
    if (__builtin_mul_overflow(count, size, &count)) {
      throw InputError("the number of elements of shape " + to_string(shape) +
                       " overflows 64 bits");
    }
  }
  return count;
}

std::size_t byte_size(const Shape& shape, DType type) {
  std::int64_t bytes = 0;
  if (__builtin_mul_overflow(numel(shape), size_of(type), &bytes) || bytes < 0) {
    throw InputError("the size in bytes of shape " + to_string(shape) + " overflows 64 bits");
  }
  return static_cast<std::size_t>(bytes);
}

std::size_t span_bytes(const Shape& shape, const Shape& strides, DType type) {
  if (strides.empty() || numel(shape) == 0) return byte_size(shape, type);
  std::int64_t elements = 1;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (__builtin_add_overflow(elements, numel({shape[axis] - 1, strides[axis]}), &elements))
      throw InputError("the span of strides " + to_string(strides) + " overflows 64 bits");
  }
  return byte_size({elements}, type);
}

Shape strides_of(const Shape& shape, const Shape& strides) {
  if (!strides.empty()) return strides;
  Shape result(shape.size(), 1);
  for (std::size_t axis = shape.size(); axis-- > 1;)
    result[axis - 1] = numel({result[axis], std::max<std::int64_t>(shape[axis], 1)});
  return result;
}

std::string to_string(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

Shape coordinates(const Shape& shape, std::int64_t index) {
  Shape result(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0 && shape[axis] > 0;) {
    result[axis] = index % shape[axis];
    index /= shape[axis];
  }
  return result;
}

std::string format_bytes(std::size_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.2f} {}", amount, kUnits.at(unit));
}

}  // namespace kbench
