// Tensors on the host hold real values, so that tables can be filled and sent to the device.
#include <torch/types.h>

#include "tensor_state.h"

namespace kbench::stand_in {
namespace {

void copy_elements(const TensorState& to, std::uint64_t to_address, const TensorState& from,
                   std::uint64_t from_address, std::size_t dim) {
  if (dim == to.shape.size()) {
    return write_element(to.type, to_address, read_element(from.type, from_address));
  }
  for (std::int64_t i = 0; i < to.shape[dim]; ++i) {
    copy_elements(to, to_address + i * to.strides[dim] * c10::elementSize(to.type), from,
                  from_address + i * from.strides[dim] * c10::elementSize(from.type), dim + 1);
  }
}

Tensor select_on_host(const Tensor& self, std::int64_t dim, std::int64_t index) {
  TensorState view = TensorState::of(self);
  dim = wrap_dim(dim, self.dim());
  const std::int64_t size = view.shape[dim];
  TORCH_CHECK(index >= -size && index < size, "select(): index ", index, " is out of range");
  view.offset += (index < 0 ? index + size : index) * view.strides[dim];
  view.shape.erase(view.shape.begin() + dim);
  view.strides.erase(view.strides.begin() + dim);
  return tensor_with(view);
}

Tensor reshape_on_host(const Tensor& self, Sizes shape) {
  if (const auto unknown = std::ranges::find(shape, -1); unknown != shape.end()) {
    *unknown = self.numel() / std::max<std::int64_t>(-c10::multiply_integers(shape), 1);
  }
  TORCH_CHECK(c10::multiply_integers(shape) == self.numel(), "shape '", c10::IntArrayRef(shape),
              "' is invalid for input of size ", self.numel());
  TensorState view = TensorState::of(self);
  view.strides = strides_for(shape);
  view.shape = std::move(shape);
  return tensor_with(view);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
c10::Scalar read_element(c10::ScalarType type, std::uint64_t address) {
#define KBENCH_ROW(Type, Name, number, python) \
  if (type == c10::k##Name) return *reinterpret_cast<const Type*>(address);
  KBENCH_NUMBER_TYPES(KBENCH_ROW)
#undef KBENCH_ROW
  report_unsupported("reading an fp4 tensor on the CPU");
}

void write_element(c10::ScalarType type, std::uint64_t address, const c10::Scalar& value) {
  if (type == c10::kFloat4_e2m1fn_x2) report_unsupported("writing an fp4 tensor on the CPU");
#define KBENCH_ROW(Type, Name, number, python) \
  if (type == c10::k##Name) *reinterpret_cast<Type*>(address) = value.to<Type>();
  KBENCH_NUMBER_TYPES(KBENCH_ROW)
#undef KBENCH_ROW
}
// NOLINTEND(bugprone-macro-parentheses)

void copy_on_host(const Tensor& to, const Tensor& from) {
  TensorState source = TensorState::of(from);
  source.strides.assign(to.dim(), 0);
  for (std::int64_t dim = -from.dim(); dim < 0; ++dim) {
    if (from.size(dim) == 1) continue;
    TORCH_CHECK(-dim <= to.dim() && from.size(dim) == to.size(dim), "The shape ", from.sizes(),
                " cannot be broadcast to ", to.sizes());
    source.strides[to.dim() + dim] = from.stride(dim);
  }
  const TensorState& destination = TensorState::of(to);
  copy_elements(destination, destination.address(), source, source.address(), 0);
}

std::optional<Tensor> view_on_host(std::string_view name, const Tensor& self, const Json& args) {
  if (name == "select") return select_on_host(self, args[1], args[2]);
  if ((name == "view" || name == "reshape") && args[1].is_array() && self.is_contiguous()) {
    return reshape_on_host(self, args[1]);
  }
  return std::nullopt;
}

TensorLiteral::TensorLiteral(std::initializer_list<TensorLiteral> rows) {
  for (const TensorLiteral& row : rows) {
    TORCH_CHECK(row.shape_ == rows.begin()->shape_,
                "Expected all sub-lists to have the same sizes");
    TORCH_CHECK(row.type_ == rows.begin()->type_,
                "Expected all elements of the tensor to have the same scalar type");
    shape_ = row.shape_;
    type_ = row.type_;
    values_.insert(values_.end(), row.values_.begin(), row.values_.end());
  }
  shape_.insert(shape_.begin(), static_cast<std::int64_t>(rows.size()));
}

Tensor TensorLiteral::make(const c10::TensorOptions& options) const {
  c10::ScalarType type = type_;
  if (type == c10::kInt) type = c10::kLong;
  if (type == c10::kDouble) type = c10::kFloat;
  if (options.has_dtype()) type = options.dtype().toScalarType();
  const Tensor values = at::empty(shape_, type);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    write_element(type, TensorState::of(values).storage + i * c10::elementSize(type), values_[i]);
  }
  return values.to(options.device());
}

}  // namespace kbench::stand_in

at::Tensor torch::kbench_stand_in::tensor(const kbench::stand_in::TensorLiteral& values,
                                          const at::TensorOptions& options) {
  return values.make(options);
}
