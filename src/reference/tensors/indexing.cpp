#include "tensors/indexing.h"

#include <ATen/TensorIndexing.h>

#include <algorithm>

#include "evaluator/containers.h"
#include "tensors/literals.h"

namespace kbench::python {
namespace {

using at::indexing::TensorIndex;

TensorIndex one_index(const Object& index) {
  if (index.is<None>()) return at::indexing::None;
  if (index.is<Ellipsis>()) return at::indexing::Ellipsis;
  if (const auto* flag = index.as<bool>()) return *flag;
  if (const auto* tensor = index.as<at::Tensor>()) return *tensor;
  if (const auto* slice = index.as<Slice>()) {
    return at::indexing::Slice(slice->start, slice->stop, slice->step);
  }
  if (!index.is<SequencePtr, Range>()) return to_int64(index);
  const at::Tensor listed = tensor_from(index, std::nullopt);
  return listed.scalar_type() == at::kBool ? listed : listed.to(at::kLong);
}

// PyTorch, like old NumPy, reads a short list as a tuple unless it holds only numbers.
bool is_one_for_each_dimension(const Sequence& index) {
  return !index.is_list ||
         (index.items.size() < 32 && !std::ranges::all_of(index.items, is_number));
}

std::vector<TensorIndex> indices_in(const Object& index) {
  const auto* sequence = index.as<SequencePtr>();
  if (sequence == nullptr || !is_one_for_each_dimension(**sequence)) return {one_index(index)};
  std::vector<TensorIndex> indices;
  for (const Object& item : (*sequence)->items) indices.push_back(one_index(item));
  if (indices.empty()) indices.emplace_back(at::indexing::Ellipsis);
  return indices;
}

}  // namespace

at::Tensor get_elements(const at::Tensor& tensor, const Object& index) {
  return tensor.index(indices_in(index));
}

void set_elements(const at::Tensor& tensor, const Object& index, const Object& value) {
  at::Tensor target = tensor;
  if (const auto* source = value.as<at::Tensor>()) {
    target.index_put_(indices_in(index), *source);
  } else {
    if (!is_number(value)) refuse_type("a tensor or a number", value);
    target.index_put_(indices_in(index), to_scalar(value));
  }
}

}  // namespace kbench::python
