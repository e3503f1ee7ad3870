#include "kbench/reference/held_tensor.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "torch_errors.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

template <class Work>
auto as_own_work(Work work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw_run_failure(error, {}, "kbench");
  }
}

// LibTorch has few operators for tiny floats and wide unsigned integers.
at::Tensor wrap_bits(TensorView view) {
  const std::size_t size = size_of(view.dtype);
  view.dtype = size == 1   ? DType::uint8
               : size == 2 ? DType::int16
               : size == 4 ? DType::int32
                           : DType::int64;
  return wrap_tensor(view);
}

at::Tensor without_broadcasts(at::Tensor tensor, const Shape& strides) {
  for (std::int64_t axis = 0; axis < std::ssize(strides); ++axis) {
    if (strides[axis] == 0) tensor = tensor.slice(axis, 0, 1);
  }
  return tensor;
}

template <class Entry>
at::Tensor look_up_rows(std::vector<Entry>& table, std::int64_t columns, const at::Tensor& rows) {
  return at::from_blob(table.data(), {std::ssize(table) / columns, columns},
                       c10::CppTypeToScalarType<Entry>::value)
      .to(torch_device())
      .index_select(0, rows.reshape(-1));
}

// For each bf16, by its bits.
std::vector<std::uint8_t> nearest_codes(DType type) {
  std::map<double, std::uint8_t> codes;  // The first of two zeros stays, which is the positive one.
  for (unsigned code = 0; code < 256; ++code) {
    const double value = decode_element(type, code);
    if (std::isfinite(value)) codes.emplace(value, code);
  }
  std::vector<std::uint8_t> table(std::size_t{1} << 16);
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    double value = decode_element(DType::bf16, bits);
    if (type == DType::e8m0) value = std::abs(value);
    const auto above = codes.lower_bound(std::min(codes.rbegin()->first, value));
    const auto below = above == codes.begin() ? above : std::prev(above);
    const double excess = (value - below->first) - (above->first - value);
    table[bits] = (excess < 0 || (excess == 0 && below->second % 2 == 0) ? below : above)->second;
  }
  return table;
}

}  // namespace

HeldTensor unwritten_tensor(DType type, const Shape& shape) {
  return as_own_work([&] {
    return hold(at::empty(shape, at::device(torch_device()).dtype(to_scalar_type(type))));
  });
}

HeldTensor contiguous_copy(const TensorView& tensor) {
  HeldTensor copy = unwritten_tensor(tensor.dtype, tensor.shape);
  copy_elements(tensor, copy.view);
  return copy;
}

void copy_elements(const TensorView& from, const TensorView& to) {
  as_own_work([&] {
    without_broadcasts(wrap_bits(to), to.strides)
        .copy_(without_broadcasts(wrap_bits(from), to.strides));
  });
}

void fill_elements(const TensorView& tensor, std::uint64_t bits) {
  const std::size_t spare = 64 - 8 * size_of(tensor.dtype);
  const std::int64_t value = size_of(tensor.dtype) == 1
                                 ? static_cast<std::int64_t>(bits & 0xff)
                                 : static_cast<std::int64_t>(bits << spare) >> spare;
  as_own_work([&] { without_broadcasts(wrap_bits(tensor), tensor.strides).fill_(value); });
}

bool have_same_bits(const TensorView& a, const TensorView& b) {
  return as_own_work([&] { return wrap_bits(a).equal(wrap_bits(b)); });
}

Shape shape_of_values(DType type, Shape shape) {
  if (type != DType::fp4x2) return shape;
  if (shape.empty()) return {2};
  shape.back() *= 2;
  return shape;
}

HeldTensor encode_tiny_floats(const TensorView& values, DType type, const Shape& shape) {
  static std::map<DType, std::vector<std::uint8_t>> tables;
  if (!tables.contains(type)) tables[type] = nearest_codes(type);
  return as_own_work([&] {
    at::Tensor codes =
        look_up_rows(tables[type], 1, wrap_bits(values).to(at::kInt).bitwise_and_(0xffff));
    if (type == DType::fp4x2) codes = codes.slice(0, 0, {}, 2).add(codes.slice(0, 1, {}, 2), 16);
    return hold(codes.reshape(shape).view(to_scalar_type(type)));
  });
}

HeldTensor decode_tiny_floats(const TensorView& tensor) {
  const bool is_pair = tensor.dtype == DType::fp4x2;
  std::vector<float> table;
  for (unsigned code = 0; code < 256; ++code) {
    table.push_back(static_cast<float>(decode_element(tensor.dtype, code)));
    if (is_pair) table.push_back(static_cast<float>(decode_element(tensor.dtype, code >> 4)));
  }
  return as_own_work([&] {
    return hold(look_up_rows(table, is_pair ? 2 : 1, wrap_bits(tensor).to(at::kInt))
                    .reshape(shape_of_values(tensor.dtype, tensor.shape)));
  });
}

}  // namespace kbench
