#include "dispatch.h"

namespace kbench::stand_in {
namespace {

// The protocol's mark of a device's address.
bool points_to_device(const void* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer) >> 48 == 0x7FF5;
}

std::int64_t storage_bytes(const TensorState& state) {
  auto bytes = static_cast<std::int64_t>(c10::elementSize(state.type));
  const std::int64_t element = bytes;
  for (std::size_t dim = 0; dim < state.shape.size(); ++dim) {
    if (state.shape[dim] == 0) return 0;
    std::int64_t reach = 0;
    const bool overflows =
        __builtin_mul_overflow(state.shape[dim] - 1, state.strides[dim], &reach) ||
        __builtin_mul_overflow(reach, element, &reach) ||
        __builtin_add_overflow(bytes, reach, &bytes);
    TORCH_CHECK(!overflows, "Storage size calculation overflowed");
  }
  return bytes;
}

TensorState layout_of(c10::IntArrayRef shape, c10::IntArrayRef strides,
                      const c10::TensorOptions& options) {
  const c10::Device device = options.device();
  TORCH_CHECK(!device.is_hip(), "PyTorch has no device 'hip': an AMD GPU is 'cuda' too");
  TORCH_CHECK(device.index() <= 0, "CUDA error: invalid device ordinal");
  TORCH_CHECK(shape.size() == strides.size(), "The sizes and strides differ in length");
  for (std::size_t dim = 0; dim < shape.size(); ++dim) {
    TORCH_CHECK(shape[dim] >= 0, "Trying to create tensor with negative dimension ", shape[dim],
                ": ", shape);
    TORCH_CHECK(strides[dim] >= 0, "Trying to create tensor with negative strides ", strides);
  }
  return {device.is_cpu(), options.dtype().toScalarType(), shape.vec(), strides.vec()};
}

Tensor allocate_tensor(TensorState state) {
  const std::int64_t bytes = storage_bytes(state);
  if (state.on_host) {
    state.storage =
        reinterpret_cast<std::uint64_t>(std::calloc(std::max<std::size_t>(bytes, 1), 1));
    if (state.storage == 0)
      report_unsupported(c10::str("a tensor of ", bytes, " bytes on the CPU"));
  } else {
    state.storage =
        ask_as_torch(
            {{"request", "allocate"}, {"bytes", bytes}, {"dtype", python_name(state.type)}})
            .at("address");
  }
  return tensor_with(std::move(state));
}

}  // namespace
}  // namespace kbench::stand_in

namespace at::inline kbench_stand_in {

Tensor empty_strided(IntArrayRef size, IntArrayRef stride, TensorOptions options) {
  using namespace kbench::stand_in;
  return allocate_tensor(layout_of(size, stride, options));
}

Tensor empty(IntArrayRef size, TensorOptions options, std::optional<MemoryFormat> format) {
  if (!format) format = options.memory_format_opt();
  const auto strides =
      kbench::stand_in::strides_for(size, format.value_or(MemoryFormat::Contiguous));
  return empty_strided(size, strides, options);
}

Tensor empty_like(const Tensor& self, TensorOptions options, std::optional<MemoryFormat> format) {
  options = self.options().merge_in(options);
  if (!format) format = options.memory_format_opt();
  if (format && format != MemoryFormat::Preserve) return empty(self.sizes(), options, format);
  if (self.is_non_overlapping_and_dense()) {
    return empty_strided(self.sizes(), self.strides(), options);
  }
  if (self.is_cpu() || options.device().is_cpu()) return empty(self.sizes(), options);
  // Only LibTorch knows in what order it would lay out these dims.
  return kbench::stand_in::dispatch("empty_like", "", {self, options, format});
}

Tensor full(IntArrayRef size, const Scalar& value, TensorOptions options) {
  if (!options.has_dtype() && !value.isFloatingPoint()) options = options.dtype(value.type());
  return empty(size, options).fill_(value);
}

Tensor zeros(IntArrayRef size, TensorOptions options) {
  const Tensor tensor = empty(size, options);
  return tensor.is_cpu() ? tensor : tensor.zero_();  // The host's storage starts as zeros.
}

Tensor ones(IntArrayRef size, TensorOptions options) { return empty(size, options).fill_(1); }

Tensor scalar_tensor(const Scalar& value, TensorOptions options) {
  return empty({}, options).fill_(value);
}

Tensor full_like(const Tensor& self, const Scalar& value, TensorOptions options,
                 std::optional<MemoryFormat> format) {
  return empty_like(self, options, format).fill_(value);
}

Tensor zeros_like(const Tensor& self, TensorOptions options, std::optional<MemoryFormat> format) {
  return full_like(self, 0, options, format);
}

Tensor ones_like(const Tensor& self, TensorOptions options, std::optional<MemoryFormat> format) {
  return full_like(self, 1, options, format);
}

Tensor from_blob(void* data, IntArrayRef size, IntArrayRef stride, const TensorOptions& options) {
  using namespace kbench::stand_in;
  TensorState state = layout_of(size, stride, options);
  TORCH_CHECK(state.on_host || points_to_device(data),
              "The specified pointer resides on host memory and is not registered with any CUDA "
              "device.");
  state.storage = reinterpret_cast<std::uint64_t>(data);
  return tensor_with(state);
}

Tensor from_blob(void* data, IntArrayRef size, const TensorOptions& options) {
  return from_blob(data, size, kbench::stand_in::strides_for(size), options);
}

Tensor from_blob(void* data, IntArrayRef size, const std::function<void(void*)>& /*deleter*/,
                 const TensorOptions& options) {
  return from_blob(data, size, options);
}

Tensor Tensor::new_empty(IntArrayRef size, TensorOptions options) const {
  return empty(size, this->options().merge_in(options));
}

Tensor Tensor::new_full(IntArrayRef size, const Scalar& value, TensorOptions options) const {
  return new_empty(size, options).fill_(value);
}

Tensor Tensor::new_zeros(IntArrayRef size, TensorOptions options) const {
  return new_full(size, 0, options);
}

Tensor Tensor::new_ones(IntArrayRef size, TensorOptions options) const {
  return new_full(size, 1, options);
}

const Tensor& Tensor::resize_(IntArrayRef size) const {
  if (size == sizes()) return *this;
  if (numel() == 0) return become(new_empty(size));
  if (!is_contiguous()) kbench::stand_in::report_unsupported("resize_() of a strided view");
  const int64_t count = multiply_integers(size);
  if (count <= numel()) return become(as_strided(size, kbench::stand_in::strides_for(size)));
  const Tensor grown = new_empty(size);
  grown.view(-1).narrow(0, 0, numel()).copy_(view(-1));
  return become(grown);
}

}  // namespace at::inline kbench_stand_in
