#include <torch/library.h>

#include "python_value.h"

namespace kbench::stand_in {
namespace {

bool is_whole_number(Handle value) {
  return type_of(value) == PythonType::integer || type_of(value) == PythonType::boolean;
}

// pybind11 would take such a tensor for the number that it holds.
void refuse_tensor_as_number(Handle value, bool convert) {
  if (convert && value_of(value).tensor.numel() == 1) {
    report_unsupported("a tensor passed as a number, which reads the device's data");
  }
}

}  // namespace

void fail_cast(const char* complaint) { throw Traced<pybind11::cast_error>(complaint); }

bool fits_integer(Handle value, bool convert, std::int64_t least, std::uint64_t most) {
  refuse_tensor_as_number(value, convert);
  const std::int64_t whole = value_of(value).whole;
  return is_whole_number(value) && whole >= least && std::cmp_less_equal(whole, most);
}

bool Caster<Tensor>::accepts(Handle value, bool) { return type_of(value) == PythonType::tensor; }
Tensor Caster<Tensor>::load(Handle value) { return value_of(value).tensor; }
Handle Caster<Tensor>::wrap(const Tensor& value) {
  if (!value.defined()) return pybind11::none();
  return keep_value({.type = PythonType::tensor, .tensor = value});
}

bool Caster<bool>::accepts(Handle value, bool convert) {
  if (!convert) return type_of(value) == PythonType::boolean;
  return value.is_none() || Caster<double>::accepts(value, true);
}
bool Caster<bool>::load(Handle value) { return Caster<double>::load(value) != 0; }
Handle Caster<bool>::wrap(const bool& value) {
  return keep_value({.type = PythonType::boolean, .whole = value ? 1 : 0});
}

bool Caster<std::int64_t>::accepts(Handle value, bool convert) {
  return fits_integer(value, convert, INT64_MIN, INT64_MAX);
}
std::int64_t Caster<std::int64_t>::load(Handle value) { return value_of(value).whole; }
Handle Caster<std::int64_t>::wrap(const std::int64_t& value) {
  return keep_value({.type = PythonType::integer, .whole = value});
}

bool Caster<double>::accepts(Handle value, bool convert) {
  refuse_tensor_as_number(value, convert);
  return type_of(value) == PythonType::real || (convert && is_whole_number(value));
}
double Caster<double>::load(Handle value) {
  const PythonValue& number = value_of(value);
  return is_whole_number(value) ? static_cast<double>(number.whole) : number.real;
}
Handle Caster<double>::wrap(const double& value) {
  return keep_value({.type = PythonType::real, .real = value});
}

bool Caster<c10::Scalar>::accepts(Handle value, bool) {
  return is_whole_number(value) || type_of(value) == PythonType::real;
}
c10::Scalar Caster<c10::Scalar>::load(Handle value) {
  const PythonValue& number = value_of(value);
  if (number.type == PythonType::boolean) return number.whole != 0;
  return number.type == PythonType::real ? c10::Scalar(number.real) : c10::Scalar(number.whole);
}
Handle Caster<c10::Scalar>::wrap(const c10::Scalar& value) {
  if (value.isBoolean()) return to_python(value.toBool());
  return value.isFloatingPoint() ? to_python(value.toDouble()) : to_python(value.toLong());
}

bool Caster<std::string_view>::accepts(Handle value, bool) {
  return type_of(value) == PythonType::text;
}
std::string_view Caster<std::string_view>::load(Handle value) { return value_of(value).text; }
Handle Caster<std::string_view>::wrap(const std::string_view& value) {
  return keep_value({.type = PythonType::text, .text = std::string(value)});
}

bool Caster<std::string>::accepts(Handle value, bool) { return type_of(value) == PythonType::text; }
std::string Caster<std::string>::load(Handle value) { return value_of(value).text; }
Handle Caster<std::string>::wrap(const std::string& value) {
  return to_python(std::string_view(value));
}

bool Caster<const char*>::accepts(Handle value, bool) { return type_of(value) == PythonType::text; }
const char* Caster<const char*>::load(Handle value) { return value_of(value).text.c_str(); }
Handle Caster<const char*>::wrap(const char* const& value) {
  return to_python(std::string_view(value));
}

bool Caster<c10::IntArrayRef>::accepts(Handle value, bool convert) {
  return Caster<Sizes>::accepts(value, convert);
}
c10::IntArrayRef Caster<c10::IntArrayRef>::load(Handle value) {
  return *new Sizes(Caster<Sizes>::load(value));
}
Handle Caster<c10::IntArrayRef>::wrap(const c10::IntArrayRef& value) {
  return to_python(value.vec());
}

bool Caster<at::TensorList>::accepts(Handle value, bool convert) {
  return Caster<std::vector<Tensor>>::accepts(value, convert);
}
at::TensorList Caster<at::TensorList>::load(Handle value) {
  return *new std::vector<Tensor>(Caster<std::vector<Tensor>>::load(value));
}

bool Caster<c10::ScalarType>::accepts(Handle value, bool) {
  return value_of(value).option.contains("dtype");
}
c10::ScalarType Caster<c10::ScalarType>::load(Handle value) {
  return type_named(value_of(value).option["dtype"]);
}
Handle Caster<c10::ScalarType>::wrap(const c10::ScalarType& value) {
  return value_from_json({{"dtype", python_name(value)}});
}

bool Caster<c10::Device>::accepts(Handle value, bool) {
  return value_of(value).option.contains("device");
}
c10::Device Caster<c10::Device>::load(Handle value) {
  const c10::Device device(value_of(value).option["device"].get<std::string>());
  return device.is_cuda() ? c10::Device(c10::kCUDA, 0) : device;
}
Handle Caster<c10::Device>::wrap(const c10::Device& value) {
  return value_from_json({{"device", c10::str(value.type())}});
}

bool Caster<std::nullopt_t>::accepts(Handle value, bool) { return value.is_none(); }
std::nullopt_t Caster<std::nullopt_t>::load(Handle) { return std::nullopt; }
Handle Caster<std::nullopt_t>::wrap(const std::nullopt_t&) { return pybind11::none(); }

}  // namespace kbench::stand_in
