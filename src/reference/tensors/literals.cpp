#include "tensors/literals.h"

#include <ATen/ops/empty.h>
#include <c10/core/DefaultDtype.h>

#include "evaluator/containers.h"
#include "evaluator/run.h"

namespace kbench::python {
namespace {

at::ScalarType natural_dtype(const Object& number) {
  if (const auto* tensor = number.as<at::Tensor>()) return tensor->scalar_type();
  if (!is_number(number)) refuse_type("a number in a tensor's data", number);
  if (number.is<bool>()) return at::kBool;
  if (number.is<Int>()) return at::kLong;
  const at::ScalarType real = c10::get_default_dtype_as_scalartype();
  return number.is<Complex>() ? c10::toComplexType(real) : real;
}

struct FlatData {
  void add(const Object& data, std::size_t depth) {
    const Nesting nesting;
    const bool is_nested = data.is<SequencePtr, Range>();
    if (is_nested && depth == shape.size() && numbers.empty()) {
      shape.push_back(to_int64(length_of(data)));
    }
    if (is_nested ? depth >= shape.size() || shape[depth] != length_of(data)
                  : depth != shape.size()) {
      refuse("the rows of a tensor's data differ in length");
    }
    if (is_nested) {
      for (const Object& item : items_of(data)) add(item, depth + 1);
      return;
    }
    dtype = c10::promoteTypes(dtype.value_or(at::kBool), natural_dtype(data));
    numbers.push_back(data.is<at::Tensor>() ? from_scalar(data.as<at::Tensor>()->item()) : data);
    check_length(numbers.size());
  }

  template <class T, class Convert>
  [[nodiscard]] at::Tensor stored_as(Convert convert) const {
    at::Tensor tensor = at::empty(shape, at::dtype<T>());
    std::ranges::transform(numbers, tensor.data_ptr<T>(), convert);
    return tensor;
  }

  std::vector<std::int64_t> shape;
  Objects numbers;
  std::optional<at::ScalarType> dtype;
};

}  // namespace

at::Tensor tensor_from(const Object& data, std::optional<at::ScalarType> dtype) {
  FlatData flat;
  flat.add(data, 0);
  const at::ScalarType type =
      dtype.value_or(flat.dtype.value_or(c10::get_default_dtype_as_scalartype()));
  if (c10::isComplexType(type)) {
    const auto convert = [](const Object& one) { return to_scalar(one).toComplexDouble(); };
    return flat.stored_as<c10::complex<double>>(convert).to(type);
  }
  if (!c10::isIntegralType(type, /*includeBool=*/false)) {
    return flat.stored_as<double>(to_real).to(type);
  }
  return flat.stored_as<std::int64_t>([](const Object& one) { return to_scalar(one).toLong(); })
      .to(type);
}

Object nested_list_of(const at::Tensor& tensor) {
  if (tensor.dim() == 0) return from_scalar(tensor.item());
  check_length(tensor.numel());
  const at::Tensor on_host = tensor.cpu();
  Objects items;
  for (std::int64_t i = 0; i < on_host.size(0); ++i) items.push_back(nested_list_of(on_host[i]));
  return make_list(std::move(items));
}

}  // namespace kbench::python
