#include "dispatch.h"

namespace kbench::stand_in {

Json real_to_json(double value) {
  if (std::isfinite(value)) return value;
  if (std::isnan(value)) return {{"real", "nan"}};
  return {{"real", value > 0 ? "inf" : "-inf"}};
}

void OpArguments::add(const Tensor& tensor) {
  uses_device |= tensor.is_cuda();
  if (!tensor.is_cpu()) return values.push_back(tensor_to_json(tensor));
  if (!first_on_host.defined()) first_on_host = tensor;
  mixes_in_host |= tensor.dim() > 0;
  values.push_back(tensor.dim() > 0 ? Json() : tensor_to_json(tensor.cuda()));
}

void OpArguments::add(const c10::Scalar& number) {
  if (number.isFloatingPoint()) return values.push_back(real_to_json(number.toDouble()));
  values.push_back(number.isBoolean() ? Json(number.toBool()) : Json(number.toLong()));
}

void OpArguments::add(at::TensorList tensors) {
  Json outer = std::exchange(values, Json::array());
  for (const Tensor& tensor : tensors) add(tensor);
  outer.push_back(std::move(values));
  values = std::move(outer);
}

void OpArguments::add(c10::IntArrayRef numbers) { values.push_back(numbers.vec()); }
void OpArguments::add(std::string_view text) { values.push_back(text); }
void OpArguments::add(c10::ScalarType type) { values.push_back({{"dtype", python_name(type)}}); }
void OpArguments::add(at::DimnameList) { report_unsupported("named dims"); }
void OpArguments::add(at::Generator) { values.push_back(nullptr); }

void OpArguments::add(c10::MemoryFormat format) {
  constexpr std::array kNames{"contiguous_format", "preserve_format", "channels_last",
                              "channels_last_3d"};
  values.push_back({{"memory_format", kNames.at(static_cast<std::size_t>(format))}});
}

// A schema has dtype, layout, device and pin_memory in their place.
void OpArguments::add(const c10::TensorOptions& options) {
  if (options.has_device()) uses_device = !options.device().is_cpu();
  add(options.has_dtype() ? std::optional(options.dtype().toScalarType()) : std::nullopt);
  values.push_back(nullptr);
  values.push_back({{"device", "cuda"}});
  values.push_back(nullptr);
}

std::vector<Tensor> run_op(const char* name, const char* overload,
                           std::initializer_list<OpArgument> arguments) {
  OpArguments all;
  for (const OpArgument& argument : arguments) argument.add_to(all, argument.value);
  if (!all.uses_device) {
    const Json& first = all.values.front();
    TORCH_CHECK(all.first_on_host.defined() || !(first.is_null() || first == Json::array()), name,
                "(): expected a proper Tensor but got None (or an undefined Tensor)");
    if (const auto view = view_on_host(name, all.first_on_host, all.values)) return {*view};
    report_unsupported(c10::str("aten::", name, " on the CPU"));
  }
  TORCH_CHECK(!all.mixes_in_host,
              "Expected all tensors to be on the same device, but found at least two devices, "
              "cuda:0 and cpu!");
  const Json reply = ask_as_torch({{"request", "op"},
                                   {"name", c10::str("aten::", name)},
                                   {"overload", overload},
                                   {"args", all.values},
                                   {"kwargs", Json::object()}});
  std::vector<Tensor> results;
  for (const Json& result : reply.at("results")) results.push_back(tensor_from_json(result));
  return results;
}

}  // namespace kbench::stand_in
