#pragma once

#include <ATen/core/TensorAccessor.h>
#include <c10/core/GradMode.h>
#include <c10/core/Scalar.h>
#include <c10/core/TensorOptions.h>
#include <kbench/standard.h>

namespace at::indexing {
inline namespace kbench_stand_in {
class TensorIndex;
}
}  // namespace at::indexing

namespace at::Reduction {
enum Reduction { None, Mean, Sum };
}

namespace at {
inline namespace kbench_stand_in {
class Tensor;
}
}  // namespace at

namespace kbench::stand_in {
struct TensorState;
using TensorPair = std::tuple<at::Tensor, at::Tensor>;
using TensorTriple = std::tuple<at::Tensor, at::Tensor, at::Tensor>;
}  // namespace kbench::stand_in

namespace at {
inline namespace kbench_stand_in {

using TensorList = ArrayRef<Tensor>;
using ITensorListRef = TensorList;
struct Generator {};
struct Dimname {
  explicit Dimname() = delete;
};
using DimnameList = ArrayRef<Dimname>;

// What the deprecated Tensor::type() gives.
class DeprecatedTypeProperties {
 public:
  explicit DeprecatedTypeProperties(TensorOptions options) : options_(options) {}
  bool is_cuda() const { return options_.device().is_cuda(); }
  ScalarType scalarType() const { return options_.dtype().toScalarType(); }
  operator TensorOptions() const { return options_; }
  bool operator==(const DeprecatedTypeProperties& other) const {
    return is_cuda() == other.is_cuda() && scalarType() == other.scalarType();
  }
  bool operator!=(const DeprecatedTypeProperties& other) const { return !(*this == other); }

 private:
  TensorOptions options_;
};

// On the device it has an address and no values. A sandbox lives for one case, so nothing is freed.
class Tensor {
  using State = ::kbench::stand_in::TensorState;
  using Format = std::optional<MemoryFormat>;
  using Indices = ArrayRef<indexing::TensorIndex>;
  template <class T, bool kIsKnown = true>
  using IfElement = std::enable_if_t<::kbench::stand_in::kIsElement<T> == kIsKnown, int>;

 public:
  Tensor() = default;
  Tensor(const Tensor&) = default;
  explicit Tensor(State& state) : state_(&state) {}
  Tensor& operator=(const Tensor&) & = default;
  // As in t[0] = value, these write to the elements.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): elements may be copied onto themselves.
  Tensor& operator=(const Tensor& values) && { return copy_(values); }
  Tensor& operator=(const Scalar& value) && { return fill_(value); }

  bool defined() const { return state_ != nullptr; }
  void reset() { state_ = nullptr; }
  bool is_same(const Tensor& other) const { return state_ == other.state_; }
  bool is_alias_of(const Tensor& other) const;
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  int64_t size(int64_t dim) const;
  int64_t stride(int64_t dim) const;
  int64_t dim() const;
  int64_t ndimension() const { return dim(); }
  int64_t numel() const;
  int64_t storage_offset() const;
  int64_t element_size() const;
  size_t itemsize() const { return element_size(); }
  size_t nbytes() const { return numel() * element_size(); }
  bool is_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;
  bool is_non_overlapping_and_dense() const;
  MemoryFormat suggest_memory_format() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const { return scalarTypeToTypeMeta(scalar_type()); }
  bool is_floating_point() const { return isFloatingType(scalar_type()); }
  bool is_complex() const { return false; }
  Layout layout() const { return kStrided; }
  bool is_sparse() const { return false; }
  Device device() const;
  DeviceIndex get_device() const { return device().index(); }
  bool is_cpu() const { return defined() && device().is_cpu(); }
  bool is_cuda() const { return defined() && device().is_cuda(); }
  bool is_hip() const { return false; }
  TensorOptions options() const;
  DeprecatedTypeProperties& type() const;
  bool requires_grad() const { return false; }
  const Tensor& requires_grad_(bool = true) const { return *this; }
  const Tensor& set_requires_grad(bool) const { return *this; }

  void* data_ptr() const;
  void* mutable_data_ptr() const { return data_ptr(); }
  const void* const_data_ptr() const { return data_ptr(); }
  template <class T, IfElement<T> = 0>
  T* data_ptr() const {
    return static_cast<T*>(data_of(CppTypeToScalarType<T>::value));
  }
  // With PyTorch this compiles, and then cannot be imported unless the call is dead code.
  template <class T, IfElement<T, false> = 0>
  [[gnu::error("PyTorch has no data_ptr of this type: cast what data_ptr() gives")]] T* data_ptr()
      const;
  template <class T>
  T* mutable_data_ptr() const {
    return data_ptr<T>();
  }
  template <class T>
  const T* const_data_ptr() const {
    return data_ptr<std::remove_const_t<T>>();
  }
  template <class T>
  T* data() const {
    return data_ptr<T>();
  }
  Scalar item() const;
  template <class T>
  T item() const {
    return item().to<T>();
  }

  template <class T, size_t N>
  TensorAccessor<T, N> accessor() const& {
    return access<TensorAccessor<T, N>, T, N>(INT64_MAX);
  }
  template <class T, size_t N>
  void accessor() && = delete;
#define KBENCH_PACKED_ACCESSOR(name, Index, ...)                                         \
  template <class T, size_t N,                                                           \
            template <class> class Traits = DefaultPtrTraits __VA_OPT__(, ) __VA_ARGS__> \
  GenericPackedTensorAccessor<T, N, Traits, Index> name() const& {                       \
    using Accessor = GenericPackedTensorAccessor<T, N, Traits, Index>;                   \
    return access<Accessor, T, N>(std::numeric_limits<Index>::max());                    \
  }                                                                                      \
  template <class T, size_t N,                                                           \
            template <class> class Traits = DefaultPtrTraits __VA_OPT__(, ) __VA_ARGS__> \
  void name()&& = delete;
  KBENCH_PACKED_ACCESSOR(packed_accessor32, int32_t)
  KBENCH_PACKED_ACCESSOR(packed_accessor64, int64_t)
  KBENCH_PACKED_ACCESSOR(packed_accessor, Index, class Index = int64_t)
  KBENCH_PACKED_ACCESSOR(generic_packed_accessor, Index, class Index = int64_t)
#undef KBENCH_PACKED_ACCESSOR

  Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;
  Tensor clone(Format format = {}) const;
  Tensor detach() const;
  Tensor data() const { return detach(); }
  Tensor to(TensorOptions options = {}, bool non_blocking = false, bool copy = false,
            Format format = {}) const;
  Tensor to(ScalarType type, bool non_blocking = false, bool copy = false,
            Format format = {}) const;
  Tensor to(Device device, ScalarType type, bool non_blocking = false, bool copy = false,
            Format format = {}) const;
  Tensor to(Device device, caffe2::TypeMeta type, bool non_blocking = false,
            bool copy = false) const;
  Tensor to(const Tensor& other, bool non_blocking = false, bool copy = false,
            Format format = {}) const;
  Tensor toType(ScalarType type) const { return to(type); }
  Tensor type_as(const Tensor& other) const { return to(other); }
  Tensor cpu() const;
  Tensor cuda() const;
  Tensor pin_memory() const { return clone(); }
  Tensor& copy_(const Tensor& source, bool non_blocking = false) const;
  Tensor& fill_(const Scalar& value) const;
  Tensor& fill_(const Tensor& value) const { return copy_(value); }
  Tensor& zero_() const { return fill_(0); }
  Tensor new_empty(IntArrayRef size, TensorOptions options = {}) const;
  Tensor new_zeros(IntArrayRef size, TensorOptions options = {}) const;
  Tensor new_ones(IntArrayRef size, TensorOptions options = {}) const;
  Tensor new_full(IntArrayRef size, const Scalar& value, TensorOptions options = {}) const;
  const Tensor& resize_(IntArrayRef size) const;
  Tensor& squeeze_() const { return become(squeeze()); }
  Tensor& squeeze_(int64_t dim) const { return become(squeeze(dim)); }
  Tensor& unsqueeze_(int64_t dim) const { return become(unsqueeze(dim)); }
  Tensor& transpose_(int64_t first, int64_t second) const {
    return become(transpose(first, second));
  }
  Tensor& t_() const { return become(t()); }
  Tensor where(const Tensor& condition, const Tensor& other) const;
  Tensor where(const Tensor& condition, const Scalar& other) const;
  // Without these, a dim would be read as `unbiased`.
  Tensor var(int dim) const { return var(IntArrayRef{dim}); }
  Tensor std(int dim) const { return std(IntArrayRef{dim}); }

  Tensor operator[](int64_t index) const { return select(0, index); }
  Tensor operator[](const Tensor& index) const { return select(0, index.item().toLong()); }
  Tensor index(Indices indices) const;
  Tensor& index_put_(Indices indices, const Tensor& values);
  Tensor& index_put_(Indices indices, const Scalar& value);
  Tensor operator-() const { return neg(); }
  Tensor operator~() const { return bitwise_not(); }
#define KBENCH_ASSIGNMENT(op, method)                                \
  Tensor& operator op(const Tensor& other) { return method(other); } \
  Tensor& operator op(const Scalar& other) { return method(other); }
  KBENCH_ASSIGNMENT(+=, add_)
  KBENCH_ASSIGNMENT(-=, sub_)
  KBENCH_ASSIGNMENT(*=, mul_)
  KBENCH_ASSIGNMENT(/=, div_)
#undef KBENCH_ASSIGNMENT
  Tensor& operator&=(const Tensor& other) { return bitwise_and_(other); }
  Tensor& operator|=(const Tensor& other) { return bitwise_or_(other); }

#define KBENCH_FUNCTION(...)
#define KBENCH_METHOD(result, name, overload, ...) result name(__VA_ARGS__) const;
#define KBENCH_OUT(...)
#define KBENCH_DEFAULT(...) = __VA_ARGS__
#include <kbench/operators/table.h>

 private:
  friend State;

  void* data_of(ScalarType type) const;
  void check_access(size_t dims, int64_t most_elements) const;
  Tensor& become(const Tensor& view) const;
  template <class Accessor, class T, size_t N>
  Accessor access(int64_t most_elements) const {
    check_access(N, most_elements);
    return Accessor(data_ptr<std::remove_const_t<T>>(), sizes().data(), strides().data());
  }

  State* state_ = nullptr;
};

std::ostream& operator<<(std::ostream& out, const Tensor& tensor);

}  // namespace kbench_stand_in
}  // namespace at
