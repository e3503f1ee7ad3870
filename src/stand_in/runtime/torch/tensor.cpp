// What a tensor says about itself.
#include "tensor_state.h"

namespace kbench::stand_in {
namespace {

// From the dim that varies fastest. It is empty if a tensor of so many dims cannot have the format.
Sizes dims_in_memory_order(std::size_t dims, c10::MemoryFormat format) {
  if (format == c10::MemoryFormat::ChannelsLast) return dims == 4 ? Sizes{1, 3, 2, 0} : Sizes();
  if (format == c10::MemoryFormat::ChannelsLast3d) {
    return dims == 5 ? Sizes{1, 4, 3, 2, 0} : Sizes();
  }
  Sizes order(dims);
  std::iota(order.rbegin(), order.rend(), 0);
  return order;
}

bool is_dense_in_order(const TensorState& state, const Sizes& order) {
  std::int64_t expected = 1;
  for (const std::int64_t dim : order) {
    if (state.shape[dim] != 1 && state.strides[dim] != expected) return false;
    expected *= state.shape[dim];
  }
  return order.size() == state.shape.size();
}

}  // namespace

TensorState& TensorState::of(const Tensor& tensor) {
  TORCH_CHECK(tensor.defined(), "Expected a proper Tensor but got None (or an undefined Tensor)");
  return *tensor.state_;
}

Tensor tensor_with(TensorState state) {
  static auto& kept = *new std::deque<TensorState>;  // Static tensors outlive any destructor.
  return Tensor(kept.emplace_back(std::move(state)));
}

Sizes strides_for(c10::IntArrayRef shape, c10::MemoryFormat format) {
  const Sizes order = dims_in_memory_order(shape.size(), format);
  TORCH_CHECK(order.size() == shape.size(), "channels_last needs 4 dims, and channels_last_3d 5");
  Sizes strides(shape.size());
  std::int64_t next = 1;
  for (const std::int64_t dim : order) {
    strides[dim] = next;
    const bool overflows =
        __builtin_mul_overflow(next, std::max<std::int64_t>(shape[dim], 1), &next);
    TORCH_CHECK(!overflows, "Storage size calculation overflowed with sizes=", shape);
  }
  return strides;
}

std::int64_t wrap_dim(std::int64_t dim, std::int64_t dims) {
  TORCH_CHECK(dims > 0, "Dimension specified as ", dim, " but tensor has no dimensions");
  TORCH_CHECK(dim >= -dims && dim < dims, "Dimension out of range (expected to be in range of [",
              -dims, ", ", dims - 1, "], but got ", dim, ")");
  return dim < 0 ? dim + dims : dim;
}

Json tensor_to_json(const Tensor& tensor) {
  if (!tensor.defined()) return nullptr;
  const TensorState& state = TensorState::of(tensor);
  return {{"tensor",
           {{"storage", state.storage},
            {"offset", state.offset},
            {"dtype", python_name(state.type)},
            {"shape", state.shape},
            {"strides", state.strides}}}};
}

Tensor tensor_from_json(const Json& value) {
  if (value.is_null()) return {};
  const Json& tensor = value.at("tensor");
  return tensor_with({.type = type_named(tensor.at("dtype")),
                      .shape = tensor.at("shape"),
                      .strides = tensor.at("strides"),
                      .storage = tensor.at("storage"),
                      .offset = tensor.at("offset")});
}

}  // namespace kbench::stand_in

namespace at::inline kbench_stand_in {

// An undefined tensor answers as PyTorch's does: it has one dim, of size 0.
IntArrayRef Tensor::sizes() const {
  static constexpr int64_t kNone = 0;
  return defined() ? IntArrayRef(state_->shape) : IntArrayRef(kNone);
}

IntArrayRef Tensor::strides() const { return State::of(*this).strides; }
int64_t Tensor::dim() const { return static_cast<int64_t>(sizes().size()); }
int64_t Tensor::numel() const { return multiply_integers(sizes()); }
int64_t Tensor::storage_offset() const { return defined() ? state_->offset : 0; }
ScalarType Tensor::scalar_type() const { return defined() ? state_->type : ScalarType::Undefined; }
TensorOptions Tensor::options() const { return TensorOptions(scalar_type()).device(device()); }
Device Tensor::device() const { return State::of(*this).on_host ? Device(kCPU) : Device(kCUDA, 0); }

int64_t Tensor::size(int64_t dim) const {
  return sizes()[kbench::stand_in::wrap_dim(dim, this->dim())];
}

int64_t Tensor::stride(int64_t dim) const {
  return strides()[kbench::stand_in::wrap_dim(dim, this->dim())];
}

int64_t Tensor::element_size() const { return static_cast<int64_t>(elementSize(scalar_type())); }

bool Tensor::is_alias_of(const Tensor& other) const {
  return State::of(*this).storage == State::of(other).storage;
}

DeprecatedTypeProperties& Tensor::type() const { return *new DeprecatedTypeProperties(options()); }

bool Tensor::is_contiguous(MemoryFormat format) const {
  using namespace kbench::stand_in;
  if (numel() == 0) return true;
  return is_dense_in_order(*state_, dims_in_memory_order(dim(), format));
}

bool Tensor::is_non_overlapping_and_dense() const {
  using namespace kbench::stand_in;
  if (numel() == 0) return true;
  Sizes order = dims_in_memory_order(dim(), MemoryFormat::Contiguous);
  std::ranges::sort(order, {}, [&](int64_t dim) { return state_->strides[dim]; });
  return is_dense_in_order(*state_, order);
}

MemoryFormat Tensor::suggest_memory_format() const {
  const MemoryFormat last = dim() == 5 ? MemoryFormat::ChannelsLast3d : MemoryFormat::ChannelsLast;
  return !is_contiguous() && is_contiguous(last) ? last : MemoryFormat::Contiguous;
}

void* Tensor::data_ptr() const {
  TORCH_CHECK(defined(), "Cannot access data pointer of Tensor that doesn't have storage");
  return numel() == 0 ? nullptr : reinterpret_cast<void*>(state_->address());
}

void* Tensor::data_of(ScalarType type) const {
  TORCH_CHECK(type == scalar_type(), "expected scalar type ", type, " but found ", scalar_type());
  return data_ptr();
}

void Tensor::check_access(size_t dims, int64_t most_elements) const {
  TORCH_CHECK(sizes().size() == dims, "TensorAccessor expected ", dims, " dims but tensor has ",
              dim());
  TORCH_CHECK(numel() <= most_elements, "numel needs to be smaller than int32_t max");
}

Scalar Tensor::item() const {
  TORCH_CHECK(numel() == 1, "a Tensor with ", numel(), " elements cannot be converted to Scalar");
  if (is_cuda()) kbench::stand_in::report_unsupported("item(), which reads the device's data");
  return kbench::stand_in::read_element(scalar_type(), state_->address());
}

Tensor Tensor::detach() const { return kbench::stand_in::tensor_with(State::of(*this)); }

Tensor& Tensor::become(const Tensor& view) const {
  *state_ = State::of(view);
  return const_cast<Tensor&>(*this);
}

DeprecatedTypeProperties& CUDA(ScalarType type) {
  return *new DeprecatedTypeProperties(dtype(type).device(kCUDA));
}

std::optional<Device> device_of(const Tensor& tensor) {
  return tensor.defined() ? std::optional(tensor.device()) : std::nullopt;
}

std::ostream& operator<<(std::ostream& out, const Tensor& tensor) {
  if (tensor.is_cuda()) {
    kbench::stand_in::report_unsupported("printing a tensor, which reads the device's data");
  }
  return out << "[ Tensor of " << tensor.sizes() << " ]";
}

}  // namespace at::inline kbench_stand_in
