#include "tensors/arguments.h"

#include <ATen/ScalarOps.h>
#include <ATen/core/jit_type.h>

#include <algorithm>

#include "evaluator/run.h"
#include "python/tokens.h"

namespace kbench::python {
namespace {

using Fitted = std::optional<c10::IValue>;
using TypeKind = c10::TypeKind;

struct Leeway {
  bool tensor_as_number = false;
  bool number_as_tensor = false;
};

bool takes_numbers_as_tensors(std::string_view name) {
  name.remove_prefix(name.find("::") + 2);
  if (name.ends_with('_')) name.remove_suffix(1);
  return is_one_of(name, {"add", "sub", "subtract", "mul", "multiply", "div", "divide",
                          "true_divide", "floor_divide", "copy"});
}

template <class T>
Fitted if_it_is(const Object& object) {
  return object.is<T>() ? Fitted(*object.as<T>()) : std::nullopt;
}

Fitted fitted_number(const Object& object, TypeKind kind, Leeway leeway) {
  if (const auto* tensor = object.as<at::Tensor>()) {
    if (!leeway.tensor_as_number || tensor->dim() > 0) return std::nullopt;
    return fitted_number(from_scalar(tensor->item()), kind, leeway);
  }
  if (!is_number(object)) return std::nullopt;
  if (kind == TypeKind::NumberType) return to_scalar(object);
  if (kind == TypeKind::FloatType) return object.is<Complex>() ? Fitted() : to_real(object);
  return object.is<Int>() ? Fitted(to_int64(object)) : std::nullopt;
}

Fitted fitted(const Object& object, const c10::TypePtr& type, int list_size, Leeway leeway);

Fitted fitted_list(c10::ArrayRef<Object> items, const c10::TypePtr& element, Leeway leeway) {
  const bool is_symbolic = element->kind() == TypeKind::SymIntType;
  c10::impl::GenericList list(is_symbolic ? c10::IntType::get() : element);
  for (const Object& item : items) {
    Fitted value = fitted(item, element, 0, leeway);
    if (!value) return std::nullopt;
    list.push_back(std::move(*value));
  }
  return list;
}

Fitted fitted(const Object& object, const c10::TypePtr& type, int list_size, Leeway leeway) {
  switch (type->kind()) {
    case TypeKind::OptionalType:
      if (object.is<None>()) return c10::IValue();
      return fitted(object, type->containedType(0), list_size, leeway);
    case TypeKind::ListType:
      if (const auto* sequence = object.as<SequencePtr>()) {
        return fitted_list((*sequence)->items, type->containedType(0), leeway);
      }
      if (list_size == 0) return std::nullopt;
      return fitted_list(Objects(list_size, object), type->containedType(0), leeway);
    case TypeKind::TensorType:
      if (!leeway.number_as_tensor || !is_number(object)) return if_it_is<at::Tensor>(object);
      return at::native::wrapped_scalar_tensor(to_scalar(object));
    case TypeKind::NumberType:
    case TypeKind::IntType:
    case TypeKind::SymIntType:
    case TypeKind::FloatType:
      return fitted_number(object, type->kind(), leeway);
    case TypeKind::BoolType:
      return if_it_is<bool>(object);
    case TypeKind::StringType:
      return if_it_is<std::string>(object);
    case TypeKind::ScalarTypeType:
      if (const auto dtype = dtype_in(object)) return *dtype;
      return std::nullopt;
    case TypeKind::DeviceObjType:
      if (const auto* name = object.as<std::string>()) return device_named(*name);
      return if_it_is<at::Device>(object);
    case TypeKind::GeneratorType:
      return if_it_is<at::Generator>(object);
    case TypeKind::LayoutType:
      return if_it_is<at::Layout>(object);
    case TypeKind::MemoryFormatType:
      return if_it_is<at::MemoryFormat>(object);
    default:
      return std::nullopt;
  }
}

// PyTorch also takes NumPy's names.
bool names_parameter(const std::string& keyword, const std::string& parameter) {
  if (parameter == "self" || parameter == "input") {
    return is_one_of(keyword, {"self", "input", "x", "a", "x1"});
  }
  return keyword == parameter || (parameter == "dim" && keyword == "axis") ||
         (parameter == "keepdim" && keyword == "keepdims") ||
         (parameter == "other" && keyword == "x2");
}

// Such a list may be given as None.
bool is_empty_by_default(const c10::Argument& parameter) {
  const Fitted& value = parameter.default_value();
  return value && value->isList() && value->toListRef().empty();
}

// A backward operator is given None for what its forward one did not save.
bool may_be_undefined(const c10::FunctionSchema& schema, const c10::Argument& parameter) {
  return schema.name().ends_with("attention_backward") &&
         parameter.type()->kind() == TypeKind::TensorType;
}

// Unlike its operator and F.kl_div, torch.kl_div does not reduce by default. So with each loss.
Fitted default_of(const c10::Argument& parameter, CallStyle style) {
  const Fitted& value = parameter.default_value();
  const bool is_reduction = value && value->isInt() && parameter.name() == "reduction";
  return is_reduction && style == CallStyle::function ? Fitted(0) : value;
}

// As in `x.view(2, 3)` and `torch.einsum("i,i", a, b)`.
bool gathers_the_rest(const std::vector<c10::Argument>& parameters, std::size_t index,
                      bool is_first_given) {
  const c10::TypePtr& type = parameters[index].type();
  const bool is_last = index + 1 == parameters.size() || parameters[index + 1].kwarg_only();
  if (!is_last || type->kind() != TypeKind::ListType) return false;
  return is_first_given || type->containedType(0)->kind() == TypeKind::TensorType;
}

}  // namespace

bool fit_arguments(const c10::FunctionSchema& schema, const Arguments& given, CallStyle style,
                   Fit fit, torch::jit::Stack& stack) {
  const std::vector<c10::Argument>& parameters = schema.arguments();
  const bool converts = fit == Fit::converted;
  const Leeway leeway{converts, converts && takes_numbers_as_tensors(schema.name())};
  // A method's tensor need not come first: `x.where(condition, y)`.
  const bool is_method = style == CallStyle::method;
  const int owner = is_method ? schema.argumentIndexWithName("self").value_or(0) : -1;
  const c10::ArrayRef<Object> all = c10::ArrayRef(given.positional).slice(is_method ? 1 : 0);
  c10::ArrayRef<Object> rest = all;
  std::size_t keywords_used = 0;
  stack.clear();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const c10::Argument& parameter = parameters[i];
    const auto fit_one = [&](const Object& object) -> Fitted {
      if (object.is<None>() && is_empty_by_default(parameter)) return parameter.default_value();
      if (object.is<None>() && style == CallStyle::aten && may_be_undefined(schema, parameter))
        return at::Tensor();
      return fitted(object, parameter.real_type(), parameter.N().value_or(0), leeway);
    };
    Fitted value;
    if (static_cast<int>(i) == owner) {
      value = fit_one(given.positional[0]);
    } else if (rest.empty() || parameter.kwarg_only()) {
      const auto keyword = std::ranges::find_if(given.keywords, [&](const auto& one) {
        return names_parameter(one.first, parameter.name());
      });
      const bool is_given = keyword != given.keywords.end();
      keywords_used += is_given ? 1 : 0;
      value = is_given ? fit_one(keyword->second) : default_of(parameter, style);
    } else if (converts && !rest[0].is<SequencePtr>() &&
               gathers_the_rest(parameters, i, rest.size() == all.size())) {
      value = fitted_list(std::exchange(rest, {}), parameter.type()->containedType(0), leeway);
    } else {
      value = fit_one(rest[0]);
      rest = rest.slice(1);
    }
    if (!value) return false;
    stack.push_back(std::move(*value));
  }
  return rest.empty() && keywords_used == given.keywords.size();
}

std::optional<at::ScalarType> dtype_in(const Object& object) {
  if (const auto* dtype = object.as<at::ScalarType>()) return *dtype;
  const auto* type = object.as<CallablePtr>();
  if (type == nullptr) return std::nullopt;
  if ((*type)->name == "builtins.float") return at::kDouble;
  if ((*type)->name == "builtins.int") return at::kLong;
  if ((*type)->name == "builtins.bool") return at::kBool;
  return std::nullopt;
}

at::Device device_named(const std::string& name) {
  const at::Device device(name);
  return device.is_cuda() ? Run::current().rules.device : device;
}

at::ScalarType as_run_means_it(at::ScalarType dtype) {
  return dtype == at::kFloat && Run::current().rules.float_means_double ? at::kDouble : dtype;
}

}  // namespace kbench::python
