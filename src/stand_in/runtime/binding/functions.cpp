// Binding functions, and choosing among their overloads as pybind11 does.
#include "functions.h"

#include <pybind11/pybind11.h>

namespace kbench::stand_in {
namespace {

std::vector<void (*)()> pending_bindings;
std::vector<BoundFunction> functions_so_far;

bool suits_launcher(const LauncherParameter& parameter, Handle value) {
  const std::string_view kind = parameter.kind;
  if (kind == "pointer") return value.is_none() || type_of(value) == PythonType::tensor;
  if (kind == "stream") return value.is_none();
  if (kind == "integer") return fits_integer(value, false, parameter.least, parameter.most);
  if (kind == "boolean") return fits_integer(value, false, 0, 1);
  return kind == "real" && Caster<c10::Scalar>::accepts(value, true);
}

LauncherArgument for_launcher(Handle value) {
  const PythonValue& from = value_of(value);
  if (!from.tensor.defined()) return {from.whole, Caster<double>::load(value)};
  return {static_cast<std::int64_t>(TensorState::of(from.tensor).address()), 0};
}

std::optional<std::vector<Handle>> arguments_for(const BoundFunction& function, Handle args,
                                                 const pybind11::dict& kwargs, bool convert) {
  std::vector<Handle> arguments(args.begin(), args.end());
  std::size_t named = 0;
  for (std::size_t i = arguments.size(); i < function.parameters.size(); ++i) {
    const BoundParameter& parameter = function.parameters[i];
    const bool is_named = kwargs.contains(parameter.name);
    named += is_named ? 1 : 0;
    arguments.push_back(is_named ? kwargs[parameter.name.c_str()] : parameter.default_value);
    if (!arguments.back()) return std::nullopt;
  }
  if (arguments.size() != function.parameters.size() || named != kwargs.size()) return std::nullopt;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const BoundParameter& parameter = function.parameters[i];
    if (!parameter.accepts(arguments[i], convert && parameter.may_convert)) return std::nullopt;
  }
  return arguments;
}

std::string describe_mismatch(const std::vector<const BoundFunction*>& overloads, Handle args,
                              const pybind11::dict& kwargs) {
  const auto add = [](std::string& list, const std::string& item) {
    list += list.empty() ? item : ", " + item;
  };
  std::string taken;
  for (const BoundFunction* overload : overloads) {
    std::string kinds;
    for (const BoundParameter& one : overload->parameters) {
      add(kinds, one.name.empty() ? one.kind : one.name + ": " + one.kind);
    }
    taken += c10::str(taken.empty() ? "(" : " or (", kinds, ")");
  }
  std::string given;
  for (const Handle value : args) add(given, type_name(value));
  for (const auto& [key, value] : kwargs) add(given, value_of(key).text + "=" + type_name(value));
  return c10::str(overloads.front()->name, "(): incompatible function arguments: it takes ", taken,
                  ", and was given (", given, ")");
}

}  // namespace

bool bind_on_load(void (*bind)()) {
  pending_bindings.push_back(bind);
  return true;
}

std::vector<BoundFunction> take_bound_functions() {
  functions_so_far.clear();
  for (void (*bind)() : std::exchange(pending_bindings, {})) bind();
  std::ranges::move(take_library_operators(), std::back_inserter(functions_so_far));
  return std::move(functions_so_far);
}

BoundFunction bound_function(std::string name, const Callable& callable) {
  BoundFunction function{std::move(name), {}, [callable](const Handle* arguments) {
                           return callable.invoke(callable.target, arguments);
                         }};
  for (const ParameterType& type : callable.parameters) {
    function.parameters.push_back({type.kind, type.accepts});
  }
  return function;
}

void bind_launcher(const char* name, void (*function)(), LauncherInvoker invoke,
                   const LauncherParameter* parameters, std::size_t count) {
  BoundFunction bound{name, {}, [=](const Handle* arguments) {
                        std::vector<LauncherArgument> plain(count);
                        std::transform(arguments, arguments + count, plain.begin(), for_launcher);
                        invoke(function, plain.data());
                        return Handle(pybind11::none());
                      }};
  for (const LauncherParameter& one : c10::ArrayRef<LauncherParameter>(parameters, count)) {
    bound.parameters.push_back({one.kind,
                                [one](Handle value, bool) { return suits_launcher(one, value); },
                                one.dtype != nullptr ? one.dtype : ""});
  }
  functions_so_far.push_back(std::move(bound));
}

Handle call_overloads(const std::vector<BoundFunction>& functions, const std::string& name,
                      Handle args, const pybind11::dict& kwargs) {
  std::vector<const BoundFunction*> overloads;
  for (const BoundFunction& function : functions) {
    if (function.name == name) overloads.push_back(&function);
  }
  TORCH_CHECK(!overloads.empty(), "the extension has no function '", name, "'");
  for (const bool convert : {false, true}) {
    for (const BoundFunction* overload : overloads) {
      const auto arguments = arguments_for(*overload, args, kwargs, convert);
      if (arguments) return overload->invoke(arguments->data());
    }
  }
  throw pybind11::type_error(describe_mismatch(overloads, args, kwargs));
}

}  // namespace kbench::stand_in

namespace pybind11::inline kbench_stand_in {

void module_::add(const char* name, const kbench::stand_in::Callable& callable) {
  kbench::stand_in::functions_so_far.push_back(bound_function(name, callable));
}

void module_::annotate(const arg& parameter) { annotate(arg_v(parameter, {})); }

// Annotations come in the order of the parameters.
void module_::annotate(const arg_v& parameter) {
  auto& parameters = kbench::stand_in::functions_so_far.back().parameters;
  auto& next = *std::ranges::find(parameters, "", &kbench::stand_in::BoundParameter::name);
  next.name = parameter.name != nullptr && *parameter.name != '\0' ? parameter.name : "_";
  next.default_value = parameter.value;
  next.may_convert = !parameter.flag_noconvert;
}

}  // namespace pybind11::inline kbench_stand_in
