#pragma once

#include <ATen/core/Tensor.h>

namespace at {
inline namespace kbench_stand_in {

Tensor empty(IntArrayRef size, TensorOptions options = {}, std::optional<MemoryFormat> format = {});
Tensor empty_strided(IntArrayRef size, IntArrayRef stride, TensorOptions options = {});
Tensor zeros(IntArrayRef size, TensorOptions options = {});
Tensor ones(IntArrayRef size, TensorOptions options = {});
Tensor full(IntArrayRef size, const Scalar& value, TensorOptions options = {});
Tensor scalar_tensor(const Scalar& value, TensorOptions options = {});
Tensor empty_like(const Tensor& self, TensorOptions options = {},
                  std::optional<MemoryFormat> format = {});
Tensor zeros_like(const Tensor& self, TensorOptions options = {},
                  std::optional<MemoryFormat> format = {});
Tensor ones_like(const Tensor& self, TensorOptions options = {},
                 std::optional<MemoryFormat> format = {});
Tensor full_like(const Tensor& self, const Scalar& value, TensorOptions options = {},
                 std::optional<MemoryFormat> format = {});
Tensor from_blob(void* data, IntArrayRef size, const TensorOptions& options = {});
Tensor from_blob(void* data, IntArrayRef size, IntArrayRef stride,
                 const TensorOptions& options = {});
Tensor from_blob(void* data, IntArrayRef size, const std::function<void(void*)>& deleter,
                 const TensorOptions& options = {});

#define KBENCH_FUNCTION(result, name, overload, ...) result name(__VA_ARGS__);
#define KBENCH_METHOD(...)
#define KBENCH_OUT(name, overload, ...) Tensor& name##_out(Tensor&, __VA_ARGS__);
#define KBENCH_DEFAULT(...) = __VA_ARGS__
#include <kbench/operators/table.h>

inline Tensor clone(const Tensor& self) { return self.clone(); }
inline Tensor& zero_(Tensor& self) { return self.zero_(); }
inline Tensor& fill_(Tensor& self, const Scalar& value) { return self.fill_(value); }
inline int64_t numel(const Tensor& self) { return self.numel(); }
inline int64_t size(const Tensor& self, int64_t dim) { return self.size(dim); }
inline bool is_floating_point(const Tensor& self) { return self.is_floating_point(); }
inline Tensor var(const Tensor& self, int dim) { return self.var(dim); }
inline Tensor std(const Tensor& self, int dim) { return self.std(dim); }
::kbench::stand_in::TensorPair var_mean(const Tensor& self, int dim);
::kbench::stand_in::TensorPair std_mean(const Tensor& self, int dim);
DeprecatedTypeProperties& CUDA(ScalarType type);
std::optional<Device> device_of(const Tensor& tensor);

// An operator, and the method that it stands for.
// clang-format off
#define KBENCH_TENSOR_OPERATORS(ROW) \
  ROW(+, add) ROW(-, sub) ROW(*, mul) ROW(/, div) ROW(%, remainder) \
  ROW(&, bitwise_and) ROW(|, bitwise_or) ROW(^, bitwise_xor) \
  ROW(<, lt) ROW(<=, le) ROW(>, gt) ROW(>=, ge) ROW(==, eq) ROW(!=, ne)
// clang-format on
#define KBENCH_ROW(op, method)                                 \
  Tensor operator op(const Tensor& left, const Tensor& right); \
  Tensor operator op(const Tensor& left, const Scalar& right); \
  Tensor operator op(const Scalar& left, const Tensor& right);
KBENCH_TENSOR_OPERATORS(KBENCH_ROW)
#undef KBENCH_ROW

}  // namespace kbench_stand_in
}  // namespace at
