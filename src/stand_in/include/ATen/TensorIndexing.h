#pragma once

#include <ATen/core/Tensor.h>

namespace at::indexing {
inline namespace kbench_stand_in {

constexpr std::nullopt_t None = std::nullopt;
struct EllipsisIndexType {};
constexpr EllipsisIndexType Ellipsis;

class Slice {
 public:
  Slice(std::optional<int64_t> start = None, std::optional<int64_t> stop = None,
        std::optional<int64_t> step = None);

 private:
  friend class TensorIndex;
  std::optional<int64_t> start_, stop_, step_;
};

class TensorIndex {
 public:
  TensorIndex(std::nullopt_t) : kind_(Kind::none) {}
  TensorIndex(EllipsisIndexType) : kind_(Kind::ellipsis) {}
  TensorIndex(const char* dots);
  TensorIndex(int64_t index) : kind_(Kind::integer), index_(index) {}
  TensorIndex(int index) : TensorIndex(int64_t{index}) {}
  TensorIndex(Slice slice) : kind_(Kind::slice), slice_(slice) {}
  TensorIndex(const Tensor& tensor) : kind_(Kind::tensor), tensor_(tensor) {}

 private:
  friend Tensor;
  enum class Kind { none, ellipsis, integer, slice, tensor };

  // Gives the view that the plain indices select, and leaves the others by the view's dims.
  static Tensor apply(Tensor view, ArrayRef<TensorIndex> indices, std::vector<Tensor>& by_dim);
  int64_t dims_taken() const;

  Kind kind_;
  int64_t index_ = 0;
  Slice slice_;
  Tensor tensor_;
};

}  // namespace kbench_stand_in
}  // namespace at::indexing
