#include "operator_values.h"

#include <ATen/ScalarOps.h>
#include <ATen/core/jit_type.h>

#include "kbench/reference/library.h"

namespace kbench {
namespace {

using MaybeValue = std::optional<c10::IValue>;

std::string tagged_text(const nlohmann::json& value, const char* tag) {
  return value.contains(tag) && value[tag].is_string() ? value[tag].get<std::string>() : "";
}

std::optional<at::Scalar> scalar_in(const nlohmann::json& value) {
  if (value.is_boolean()) return at::Scalar(value.get<bool>());
  if (value.is_number_integer()) return at::Scalar(value.get<std::int64_t>());
  if (value.is_number()) return at::Scalar(value.get<double>());
  const std::string name = tagged_text(value, "real");
  if (name.empty()) return std::nullopt;
  return at::Scalar(std::strtod(name.c_str(), nullptr));
}

MaybeValue tensor_argument(const nlohmann::json& value, const OperatorContext& context) {
  if (value.contains("operand")) return context.operands.at(value["operand"].get<std::size_t>());
  const std::optional<at::Scalar> number = scalar_in(value);
  if (!number || !context.is_lenient) return std::nullopt;
  return at::native::wrapped_scalar_tensor(*number);
}

MaybeValue number_argument(const nlohmann::json& value, c10::TypeKind kind, bool is_lenient) {
  using Kind = c10::TypeKind;
  const std::optional<at::Scalar> number = scalar_in(value);
  if (!number) return std::nullopt;
  if (kind == Kind::NumberType) return *number;
  const bool wants_boolean = kind == Kind::BoolType || kind == Kind::SymBoolType;
  if (number->isBoolean() != wants_boolean && !is_lenient) return std::nullopt;
  if (kind == Kind::FloatType || kind == Kind::SymFloatType) return number->toDouble();
  if (number->isFloatingPoint()) return std::nullopt;
  return wants_boolean ? c10::IValue(number->toBool()) : c10::IValue(number->toLong());
}

MaybeValue option_argument(const nlohmann::json& value, c10::TypeKind kind, at::Device device) {
  using Kind = c10::TypeKind;
  static const std::map<std::string, at::MemoryFormat> kFormats{
      {"contiguous_format", at::MemoryFormat::Contiguous},
      {"preserve_format", at::MemoryFormat::Preserve},
      {"channels_last", at::MemoryFormat::ChannelsLast},
      {"channels_last_3d", at::MemoryFormat::ChannelsLast3d}};
  const auto look_up = [&](const auto& table, const char* tag) {
    const auto found = table.find(tagged_text(value, tag));
    return found == table.end() ? MaybeValue() : MaybeValue(found->second);
  };
  if (kind == Kind::ScalarTypeType) return look_up(c10::getStringToDtypeMap(), "dtype");
  if (kind == Kind::MemoryFormatType) return look_up(kFormats, "memory_format");
  if (kind == Kind::LayoutType && tagged_text(value, "layout") == "strided") return at::kStrided;
  if (kind != Kind::DeviceObjType || !value.contains("device")) return std::nullopt;
  if (tagged_text(value, "device") == "cpu") throw UnrecordableOp("it reads the device's data");
  return device;
}

MaybeValue typed_argument(const nlohmann::json& value, const c10::TypePtr& type, int list_size,
                          const OperatorContext& context);

MaybeValue list_argument(const nlohmann::json& value, const c10::TypePtr& element, int list_size,
                         const OperatorContext& context) {
  nlohmann::json items = value.contains("tuple") ? value["tuple"] : value;
  if (items.is_number() && list_size > 0) items = nlohmann::json(list_size, value);
  if (!items.is_array()) return std::nullopt;
  const bool is_symbolic = element->kind() == c10::TypeKind::SymIntType;
  c10::impl::GenericList list(is_symbolic ? c10::IntType::get() : element);
  for (const nlohmann::json& item : items) {
    MaybeValue converted = typed_argument(item, element, 0, context);
    if (!converted) return std::nullopt;
    list.push_back(std::move(*converted));
  }
  return list;
}

MaybeValue typed_argument(const nlohmann::json& value, const c10::TypePtr& type, int list_size,
                          const OperatorContext& context) {
  using Kind = c10::TypeKind;
  switch (type->kind()) {
    case Kind::OptionalType:
      if (value.is_null()) return c10::IValue();
      return typed_argument(value, type->containedType(0), list_size, context);
    case Kind::ListType:
      return list_argument(value, type->containedType(0), list_size, context);
    case Kind::TensorType:
      return tensor_argument(value, context);
    case Kind::StringType:
      return value.is_string() ? MaybeValue(value.get<std::string>()) : std::nullopt;
    case Kind::NumberType:
    case Kind::IntType:
    case Kind::SymIntType:
    case Kind::FloatType:
    case Kind::SymFloatType:
    case Kind::BoolType:
    case Kind::SymBoolType:
      return number_argument(value, type->kind(), context.is_lenient);
    default:
      return option_argument(value, type->kind(), context.device);
  }
}

}  // namespace

std::optional<c10::IValue> operator_argument(const nlohmann::json& value,
                                             const c10::Argument& parameter,
                                             const OperatorContext& context) {
  return typed_argument(value, parameter.real_type(), parameter.N().value_or(0), context);
}

}  // namespace kbench
