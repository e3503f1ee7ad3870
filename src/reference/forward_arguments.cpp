#include "forward_arguments.h"

#include <cmath>

#include "python/tokens.h"
#include "torch_runtime.h"

namespace kbench {
namespace {

bool takes_list(const python::Parameter& parameter) {
  return python::is_one_of(parameter.annotation, {"list", "List", "tuple", "Tuple", "Sequence"});
}

bool takes_number(const python::Parameter& parameter) {
  return python::is_one_of(parameter.annotation, {"int", "float", "bool"});
}

python::Object sequence_of(const Shape& numbers, const std::string& annotation) {
  python::Objects items;
  for (const std::int64_t number : numbers) items.emplace_back(python::Int{number});
  const bool is_tuple = python::is_one_of(annotation, {"tuple", "Tuple"});
  return is_tuple ? python::make_tuple(std::move(items)) : python::make_list(std::move(items));
}

// Nothing if the annotation rules the dim out.
std::optional<python::Object> converted_dim(const Dim& dim, const python::Parameter& parameter) {
  const std::string& type = parameter.annotation;
  if (const auto* list = std::get_if<Shape>(&dim.value)) {
    if (takes_number(parameter)) return std::nullopt;
    return sequence_of(*list, type);
  }
  if (takes_list(parameter)) return std::nullopt;
  if (const auto* whole = std::get_if<std::int64_t>(&dim.value)) {
    if (type == "float") return static_cast<double>(*whole);
    if (type == "bool") return *whole != 0;
    return python::Int{*whole};
  }
  const double real = std::get<double>(dim.value);
  if (type != "int" && type != "bool") return real;
  if (real != std::trunc(real) || std::abs(real) >= 0x1p63) return std::nullopt;
  return converted_dim({dim.name, static_cast<std::int64_t>(real)}, parameter);
}

std::string input_summary(const Case& which, const FinishedCall& call) {
  const bool with_outputs = call.inputs.size() > which.inputs.size();
  const auto summary = [](const std::vector<CaseTensor>& tensors, const std::string& role) {
    std::string names;
    for (const CaseTensor& one : tensors) names += (names.empty() ? "" : ", ") + one.name;
    return std::to_string(tensors.size()) + " " + role + "(s): " + names;
  };
  return "the task has " + summary(which.inputs, "input") +
         (with_outputs ? ", and then " + summary(which.outputs, "output") : "");
}

}  // namespace

python::Arguments dim_arguments(const python::Function& function, const FinishedCall& call,
                                const Case& which) {
  using Role = python::Parameter::Kind;
  const auto& parameters = function.parameters;
  const auto mismatch = [&](const std::string& what) {
    return InputError(call.where, call.function + "() takes " + what);
  };
  std::size_t i = 0;
  for (; i < call.inputs.size(); ++i) {
    if (i == parameters.size() || takes_number(parameters[i]) || takes_list(parameters[i])) {
      throw mismatch(std::to_string(i) + " tensor(s), but " + input_summary(which, call));
    }
    if (parameters[i].kind == Role::rest) break;
  }
  python::Arguments arguments;
  for (; i < parameters.size(); ++i) {
    const python::Parameter& parameter = parameters[i];
    const bool is_tensor = parameter.annotation == "Tensor";
    const Dim* dim = is_tensor ? nullptr : find_dim(which.dims, parameter.name);
    if (parameter.kind < Role::rest && dim == nullptr && parameter.name == "fp8") {
      arguments.keywords.emplace_back(parameter.name, to_scalar_type(which.fp8));
      continue;
    }
    if (parameter.kind >= Role::rest || (dim == nullptr && parameter.has_default)) continue;
    const std::string name = "'" + parameter.name + "'";
    if (dim == nullptr) {
      throw mismatch(name + (is_tensor ? ", but " : ", but no dim has that name and ") +
                     input_summary(which, call));
    }
    std::optional<python::Object> value = converted_dim(*dim, parameter);
    if (!value) {
      throw mismatch(name + " as " + parameter.annotation + ", but the case has " +
                     to_string(Dims{*dim}));
    }
    arguments.keywords.emplace_back(parameter.name, std::move(*value));
  }
  return arguments;
}

}  // namespace kbench
