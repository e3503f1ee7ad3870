#pragma once

#include <ATen/core/function_schema.h>
#include <ATen/core/ivalue.h>

#include <nlohmann/json.hpp>

namespace kbench {

struct OperatorContext {
  const std::vector<at::Tensor>& operands;
  at::Device device;
  // As Python does: a number may stand for a tensor, and a boolean or a whole number for the other.
  bool is_lenient = true;
};

// Nothing if the parameter does not take this value.
std::optional<c10::IValue> operator_argument(const nlohmann::json& value,
                                             const c10::Argument& parameter,
                                             const OperatorContext& context);

}  // namespace kbench
