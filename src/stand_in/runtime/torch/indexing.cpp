#include "dispatch.h"

namespace at::indexing::inline kbench_stand_in {

Slice::Slice(std::optional<int64_t> start, std::optional<int64_t> stop, std::optional<int64_t> step)
    : start_(start), stop_(stop), step_(step) {}

TensorIndex::TensorIndex(const char* dots) : TensorIndex(Ellipsis) {
  TORCH_CHECK(std::string_view(dots) == "...", "Expected \"...\" to represent an ellipsis index");
}

int64_t TensorIndex::dims_taken() const {
  if (kind_ == Kind::none || kind_ == Kind::ellipsis) return 0;
  const bool is_mask = tensor_.scalar_type() == kBool || tensor_.scalar_type() == kByte;
  return is_mask ? tensor_.dim() : 1;
}

Tensor TensorIndex::apply(Tensor view, ArrayRef<TensorIndex> indices, std::vector<Tensor>& by_dim) {
  int64_t untaken = view.dim();
  for (const TensorIndex& index : indices) untaken -= index.dims_taken();
  TORCH_CHECK(untaken >= 0, "too many indices for tensor of dimension ", view.dim());
  int64_t dim = 0;
  int64_t mask_dims = 0;  // A mask has one place in the list, however many dims it takes.
  for (const TensorIndex& index : indices) {
    if (index.kind_ == Kind::none) view = view.unsqueeze(dim++);
    if (index.kind_ == Kind::ellipsis) dim += std::exchange(untaken, 0);
    if (index.kind_ == Kind::integer) view = view.select(dim, index.index_);
    if (index.kind_ == Kind::slice) {
      const Slice& slice = index.slice_;
      view = view.slice(dim++, slice.start_, slice.stop_, slice.step_.value_or(1));
    }
    if (index.kind_ == Kind::tensor) {
      by_dim.resize(dim - mask_dims);
      by_dim.push_back(index.tensor_.to(view.device()));
      dim += index.dims_taken();
      mask_dims += index.dims_taken() - 1;
    }
  }
  return view;
}

}  // namespace at::indexing::inline kbench_stand_in

namespace at::inline kbench_stand_in {

Tensor Tensor::index(Indices indices) const {
  std::vector<Tensor> by_dim;
  const Tensor view = indexing::TensorIndex::apply(*this, indices, by_dim);
  if (by_dim.empty()) return view;
  return kbench::stand_in::dispatch("index", "Tensor", {view, TensorList(by_dim)});
}

Tensor& Tensor::index_put_(Indices indices, const Tensor& values) {
  std::vector<Tensor> by_dim;
  const Tensor view = indexing::TensorIndex::apply(*this, indices, by_dim);
  Tensor trimmed = values;  // Leading dims of 1 need not match.
  while (trimmed.dim() > 0 && trimmed.size(0) == 1) trimmed = trimmed[0];
  if (by_dim.empty()) {
    view.copy_(trimmed);
  } else {
    kbench::stand_in::dispatch("index_put_", "", {view, TensorList(by_dim), trimmed});
  }
  return *this;
}

Tensor& Tensor::index_put_(Indices indices, const Scalar& value) {
  return index_put_(indices, scalar_tensor(value, scalar_type()));
}

}  // namespace at::inline kbench_stand_in
