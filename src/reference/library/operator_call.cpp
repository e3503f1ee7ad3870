#include "operator_call.h"

#include <c10/core/GradMode.h>
#include <torch/csrc/jit/runtime/operator.h>

#include <algorithm>

#include "kbench/core/error.h"
#include "operator_values.h"

namespace kbench {
namespace {

using OrderedArguments = std::vector<std::optional<nlohmann::json>>;

// They reach files, change a tensor's storage, skip their own checks, or make no plain tensor.
bool is_never_replayed(const std::string& name) {
  constexpr std::array kParts{"from_file", "::_print", "::set_", "::resize",
                              "::_resize", "sparse",   "nested", "_unsafe_i",
                              "_unsafe_m", "quantize", "mkldnn"};
  return !name.starts_with("aten::") || std::ranges::any_of(kParts, [&](const char* part) {
    return name.find(part) != name.npos;
  });
}

bool holds_tensors(const c10::TypePtr& type) {
  return type->kind() == c10::TypeKind::TensorType ||
         std::ranges::any_of(type->containedTypes(), holds_tensors);
}

// Those that take an `out` come last, since a call by position could be read as one of them.
std::vector<c10::OperatorHandle> overloads_of(const LibraryOp& op) {
  std::vector<c10::OperatorHandle> overloads;
  const auto add = [&](const std::string& overload) {
    const auto handle = c10::Dispatcher::singleton().findSchema({op.name, overload});
    if (handle) overloads.push_back(*handle);
  };
  if (op.overload) {
    add(*op.overload == "default" ? "" : *op.overload);
    return overloads;
  }
  for (const auto& one : torch::jit::getAllOperatorsFor(c10::Symbol::fromQualString(op.name))) {
    add(one->schema().overload_name());
  }
  std::stable_partition(overloads.begin(), overloads.end(), [](const c10::OperatorHandle& handle) {
    return std::ranges::none_of(handle.schema().arguments(), &c10::Argument::is_out);
  });
  return overloads;
}

std::optional<OrderedArguments> in_order_of(const c10::FunctionSchema& schema,
                                            const nlohmann::json& call,
                                            const OperatorContext& context) {
  const nlohmann::json& by_position = call.at("args");
  const nlohmann::json& by_name = call.at("kwargs");
  OrderedArguments ordered;
  std::size_t used = 0;
  for (const c10::Argument& parameter : schema.arguments()) {
    const std::size_t index = ordered.size();
    std::optional<nlohmann::json>& value = ordered.emplace_back();
    if (index < by_position.size()) {
      value = by_position[index];
    } else if (by_name.contains(parameter.name())) {
      value = by_name[parameter.name()];
    }
    if (value ? !operator_argument(*value, parameter, context) : !parameter.default_value()) {
      return std::nullopt;
    }
    used += value ? 1 : 0;
  }
  if (used != by_position.size() + by_name.size()) return std::nullopt;
  return ordered;
}

void add_operands_in(const nlohmann::json& value, std::vector<std::size_t>& operands) {
  if (value.contains("operand")) return operands.push_back(value["operand"]);
  if (!value.is_structured()) return;
  for (const nlohmann::json& item : value) add_operands_in(item, operands);
}

void add_tensors_in(const c10::IValue& value, std::vector<at::Tensor>& tensors) {
  if (!value.isList()) return tensors.push_back(value.isTensor() ? value.toTensor() : at::Tensor());
  for (const c10::IValue& item : value.toListRef()) add_tensors_in(item, tensors);
}

}  // namespace

OperatorCall::OperatorCall(const LibraryOp& op, std::size_t operand_count) {
  const std::vector<c10::OperatorHandle> overloads =
      is_never_replayed(op.name) ? std::vector<c10::OperatorHandle>() : overloads_of(op);
  if (overloads.empty()) throw UnrecordableOp("kbench does not replay it");
  const nlohmann::json call = nlohmann::json::parse(op.arguments);
  const std::vector<at::Tensor> placeholders(operand_count);
  for (const bool is_lenient : {false, true}) {
    for (const c10::OperatorHandle& handle : overloads) {
      auto ordered = in_order_of(handle.schema(), call, {placeholders, at::kMeta, is_lenient});
      if (!ordered) continue;
      for (const c10::Argument& returned : handle.schema().returns()) {
        if (!holds_tensors(returned.type())) throw UnrecordableOp("it reads the device's data");
      }
      handle_ = handle;
      arguments_ = std::move(*ordered);
      return;
    }
  }
  throw UnrecordableOp("no overload that kbench knows takes these arguments");
}

std::vector<std::size_t> OperatorCall::written_operands() const {
  std::vector<std::size_t> written;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const c10::AliasInfo* alias = schema().arguments()[i].alias_info();
    const std::optional<nlohmann::json>& value = arguments_[i];
    if (value && alias != nullptr && alias->isWrite()) add_operands_in(*value, written);
  }
  // These change a tensor's shape, and none of its elements.
  return handle_->hasTag(at::Tag::inplace_view) ? std::vector<std::size_t>() : written;
}

bool OperatorCall::depends_on_values() const {
  return handle_->hasTag(at::Tag::dynamic_output_shape) ||
         handle_->hasTag(at::Tag::data_dependent_output);
}

std::vector<at::Tensor> OperatorCall::run(const std::vector<at::Tensor>& operands,
                                          at::Device device) const {
  torch::jit::Stack stack;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const c10::Argument& parameter = schema().arguments()[i];
    const std::optional<nlohmann::json>& value = arguments_[i];
    if (parameter.name() == "device") {
      stack.emplace_back(device);
    } else {
      const auto given = value ? operator_argument(*value, parameter, {operands, device})
                               : parameter.default_value();
      stack.push_back(given.value_or(c10::IValue()));
    }
  }
  const c10::NoGradGuard no_grad;
  handle_->callBoxed(stack);
  std::vector<at::Tensor> results;
  for (const c10::IValue& returned : stack) add_tensors_in(returned, results);
  return results;
}

}  // namespace kbench
