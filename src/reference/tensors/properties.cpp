// What PyTorch's Python bindings provide without an operator.
#include "tensors/properties.h"

#include <ATen/Dispatch_v2.h>

#include "evaluator/natives.h"
#include "evaluator/run.h"
#include "python/tokens.h"
#include "tensors/arguments.h"
#include "tensors/literals.h"

namespace kbench::python {
namespace {

Object tuple_of(at::IntArrayRef numbers) {
  Objects items;
  for (const std::int64_t number : numbers) items.emplace_back(Int{number});
  return make_tuple(std::move(items));
}

Int item_size(at::ScalarType dtype) { return c10::elementSize(Run::current().observe(dtype)); }

std::optional<Object> tensor_property(const at::Tensor& tensor, const std::string& name) {
  if (name == "shape") return tuple_of(tensor.sizes());
  if (name == "dtype") return tensor.scalar_type();
  if (name == "device") return tensor.device();
  if (name == "layout") return tensor.layout();
  if (name == "ndim") return Int{tensor.dim()};
  if (name == "itemsize") return item_size(tensor.scalar_type());
  if (name == "nbytes") return item_size(tensor.scalar_type()) * tensor.numel();
  if (name == "is_cuda") return tensor.is_cuda();
  if (name == "is_cpu") return tensor.is_cpu();
  if (name == "is_sparse") return tensor.is_sparse();
  if (name == "requires_grad") return tensor.requires_grad();
  if (name == "data") return tensor.detach();  // Writes to this one are counted.
  if (name == "T") return tensor.numpy_T();
  if (name == "H") return tensor.matrix_H();
  if (is_one_of(name, {"mT", "mH", "real", "imag"})) return call_operator(name, {tensor});
  return std::nullopt;
}

std::optional<Object> dtype_property(at::ScalarType dtype, const std::string& name) {
  if (name == "is_floating_point") return c10::isFloatingType(dtype);
  if (name == "is_complex") return c10::isComplexType(dtype);
  if (name == "itemsize") return item_size(dtype);
  return std::nullopt;
}

at::ScalarType required_dtype(const Object& object) {
  const std::optional<at::ScalarType> dtype = dtype_in(object);
  if (!dtype) refuse_type("a dtype", object);
  return *dtype;
}

template <class T>
Object float_limits() {
  using Limits = std::numeric_limits<T>;
  const auto real = [](T value) { return static_cast<double>(value); };
  return make_tuple({8 * Int{sizeof(T)}, real(Limits::epsilon()), real(Limits::max()),
                     real(Limits::lowest()), real(Limits::min()), real(Limits::min())},
                    {"bits", "eps", "max", "min", "tiny", "smallest_normal"});
}

template <class T>
Object integer_limits() {
  using Limits = std::numeric_limits<T>;
  return make_tuple({8 * Int{sizeof(T)}, Int{Limits::max()}, Int{Limits::min()}},
                    {"bits", "max", "min"});
}

Object float_info(const Objects& arguments) {
  const at::ScalarType dtype = Run::current().observe(required_dtype(arguments[0]));
  return AT_DISPATCH_V2(dtype, "torch.finfo", AT_WRAP([] { return float_limits<scalar_t>(); }),
                        AT_EXPAND(AT_FLOATING_TYPES), AT_EXPAND(AT_FLOAT8_TYPES), at::kHalf,
                        at::kBFloat16);
}

Object integer_info(const Objects& arguments) {
  return AT_DISPATCH_V2(required_dtype(arguments[0]), "torch.iinfo",
                        AT_WRAP([] { return integer_limits<scalar_t>(); }),
                        AT_EXPAND(AT_INTEGRAL_TYPES_V2));
}

// A lone number stays on the host, as in PyTorch: it mixes with any device, and needs no copy.
Object tensor_of_data(const Objects& arguments) {
  std::optional<at::ScalarType> dtype;
  if (!arguments[1].is<None>()) dtype = as_run_means_it(required_dtype(arguments[1]));
  const at::Tensor tensor = tensor_from(arguments[0], dtype);
  return tensor.dim() == 0 ? tensor : tensor.to(Run::current().rules.device);
}

Object has_format(const Objects& arguments) {
  const auto* tensor = arguments[0].as<at::Tensor>();
  const auto* format = arguments[1].as<at::MemoryFormat>();
  if (tensor == nullptr || format == nullptr) refuse("expected a tensor and a memory format");
  return tensor->is_contiguous(*format);
}

Object made_device(const Objects& arguments) {
  if (arguments[0].is<at::Device>()) return arguments[0];
  if (!arguments[0].is<std::string>()) refuse_type("a device's name", arguments[0]);
  return device_named(*arguments[0].as<std::string>());
}

}  // namespace

std::optional<Object> torch_property(const Object& owner, const std::string& name) {
  if (const auto* tensor = owner.as<at::Tensor>()) return tensor_property(*tensor, name);
  if (const auto* dtype = owner.as<at::ScalarType>()) return dtype_property(*dtype, name);
  const auto* device = owner.as<at::Device>();
  if (device == nullptr || name != "type") return std::nullopt;
  return c10::DeviceTypeName(device->type(), /*lower_case=*/true);
}

void add_tensor_natives(Natives& table) {
  const auto add_method = [&](const std::string& name, Object (*body)(const at::Tensor&)) {
    table.add("Tensor." + name, 1, 1, [body](const Objects& a) {
      if (!a[0].is<at::Tensor>()) refuse_type("a tensor", a[0]);
      return body(*a[0].as<at::Tensor>());
    });
  };
  add_method("numel", [](const at::Tensor& x) -> Object { return Int{x.numel()}; });
  add_method("storage_offset",
             [](const at::Tensor& x) -> Object { return Int{x.storage_offset()}; });
  add_method("tolist", nested_list_of);
  table.add("torch.finfo", 1, 1, float_info);
  table.add("torch.iinfo", 1, 1, integer_info);
  table.add("torch.device", 1, 1, made_device);
  table.add("torch.cuda.is_available", 0, 0,
            [](const Objects&) { return Run::current().rules.device.is_cuda(); });
  table.add("torch._tensor_of_data", 2, 2, tensor_of_data);
  table.add("torch._is_contiguous", 2, 2, has_format);
  table.add("torch.get_default_dtype", 0, 0,
            [](const Objects&) { return c10::get_default_dtype_as_scalartype(); });
  for (const std::string type : {"torch.Tensor", "torch.dtype"}) {
    table.add(type, 0, SIZE_MAX, [type](const Objects&) -> Object {
      refuse(type + " is only a type in a reference");
    });
  }
}

}  // namespace kbench::python
