#pragma once

#include <c10/util/ArrayRef.h>

namespace at {
inline namespace kbench_stand_in {

template <class T>
struct DefaultPtrTraits {
  using PtrType = T*;
};

template <class T>
struct RestrictPtrTraits {
  using PtrType = T*;
};

template <class T, std::size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = std::int64_t>
class TensorAccessor {
 public:
  TensorAccessor(T* data, const Index* sizes, const Index* strides)
      : data_(data), sizes_(sizes), strides_(strides) {}

  T* data() const { return data_; }
  Index size(Index axis) const { return sizes_[axis]; }
  Index stride(Index axis) const { return strides_[axis]; }
  IntArrayRef sizes() const { return {sizes_, N}; }
  IntArrayRef strides() const { return {strides_, N}; }
  decltype(auto) operator[](Index index) const {
    T* const first = data_ + index * strides_[0];
    if constexpr (N == 1) {
      return *first;
    } else {
      return TensorAccessor<T, N - 1, Traits, Index>(first, sizes_ + 1, strides_ + 1);
    }
  }

 private:
  T* data_;
  const Index* sizes_;
  const Index* strides_;
};

// Kernels take this by value, so the device's headers give it the same layout.
template <class T, std::size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = std::int64_t>
class GenericPackedTensorAccessor {
 public:
  template <class Given>
  GenericPackedTensorAccessor(T* data, const Given* sizes, const Given* strides) : data_(data) {
    for (std::size_t axis = 0; axis < N; ++axis) {
      sizes_[axis] = static_cast<Index>(sizes[axis]);
      strides_[axis] = static_cast<Index>(strides[axis]);
    }
  }

  T* data() const { return data_; }
  Index size(Index axis) const { return sizes_[axis]; }
  Index stride(Index axis) const { return strides_[axis]; }
  decltype(auto) operator[](Index index) const {
    return TensorAccessor<T, N, Traits, Index>(data_, sizes_, strides_)[index];
  }

 private:
  T* data_;
  Index sizes_[N];
  Index strides_[N];
};

template <class T, std::size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = std::int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
template <class T, std::size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, Traits, std::int32_t>;
template <class T, std::size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, N, Traits, std::int64_t>;

}  // namespace kbench_stand_in
}  // namespace at
