#pragma once

#include <ATen/ATen.h>
#include <torch/library.h>

namespace kbench::stand_in {

// What torch::tensor takes: a number, a list of numbers, or braces within braces.
class TensorLiteral {
 public:
  template <class T, std::enable_if_t<kIsElement<T>, int> = 0>
  TensorLiteral(T value) : values_{value}, type_(c10::CppTypeToScalarType<T>::value) {}
  template <class T, std::enable_if_t<kIsElement<T>, int> = 0>
  TensorLiteral(c10::ArrayRef<T> values)
      : shape_{static_cast<std::int64_t>(values.size())},
        values_(values.begin(), values.end()),
        type_(c10::CppTypeToScalarType<T>::value) {}
  template <class T, std::enable_if_t<kIsElement<T>, int> = 0>
  TensorLiteral(const std::vector<T>& values) : TensorLiteral(c10::ArrayRef<T>(values)) {}
  TensorLiteral(std::initializer_list<TensorLiteral> rows = {});

  at::Tensor make(const c10::TensorOptions& options) const;

 private:
  std::vector<std::int64_t> shape_;
  std::vector<c10::Scalar> values_;
  c10::ScalarType type_ = c10::kFloat;
};

}  // namespace kbench::stand_in

namespace torch {

using namespace at;

inline namespace kbench_stand_in {

using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kU8 = kByte;
constexpr Dtype kInt8 = kChar, kI8 = kChar;
constexpr Dtype kInt16 = kShort, kI16 = kShort;
constexpr Dtype kInt32 = kInt, kI32 = kInt;
constexpr Dtype kInt64 = kLong, kI64 = kLong;
constexpr Dtype kFloat16 = kHalf, kF16 = kHalf;
constexpr Dtype kFloat32 = kFloat, kF32 = kFloat;
constexpr Dtype kFloat64 = kDouble, kF64 = kDouble;

Tensor tensor(const ::kbench::stand_in::TensorLiteral& values, const TensorOptions& options = {});

}  // namespace kbench_stand_in
}  // namespace torch
