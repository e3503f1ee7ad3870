#include "cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dim_scope.h"
#include "inits.h"

namespace kbench {
namespace {

// Empty if there is none.
std::string strides_fault(const Shape& shape, const Shape& strides, bool is_written) {
  if (strides.size() != shape.size()) return "it needs one for each axis";
  if (std::ranges::any_of(strides, [](auto stride) { return stride < 0; }))
    return "none can be negative";
  if (numel(shape) == 0) return "";
  std::multimap<std::int64_t, std::int64_t> sizes_by_stride;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const bool is_broadcast = strides[axis] == 0 && !is_written;
    if (shape[axis] > 1 && !is_broadcast) sizes_by_stride.emplace(strides[axis], shape[axis]);
  }
  span_bytes(shape, strides, DType::uint8);  // So nothing below overflows.
  std::int64_t inner_span = 1;
  for (const auto& [stride, size] : sizes_by_stride) {
    if (stride < inner_span) return "its axes would overlap";
    inner_span += stride * (size - 1);
  }
  return "";
}

// Throws InputError, without a location, for a size that overflows.
std::string layout_fault(const CaseTensor& tensor, bool has_strides, bool is_written) {
  const std::string has = fmt::format("'{}' has shape {}", tensor.name, to_string(tensor.shape));
  if (std::ranges::any_of(tensor.shape, [](auto size) { return size < 0; }))
    return has + ", but no size can be negative";
  byte_size(tensor.shape, tensor.dtype);
  strides_of(tensor.shape);
  if (!has_strides) return "";
  const std::string fault = strides_fault(tensor.shape, tensor.strides, is_written);
  if (!fault.empty())
    return fmt::format("{} and strides {}, but {}", has, to_string(tensor.strides), fault);
  span_bytes(tensor);
  return "";
}

CaseTensor evaluate_tensor(const TensorSpec& spec, CaseTypes types, bool is_written,
                           DimScope& scope) {
  CaseTensor tensor{.name = spec.name,
                    .dtype = spec.is_own_fp8 ? types.fp8 : spec.dtype.value_or(types.dtype),
                    .shape = scope.evaluate_list(spec.shape),
                    .declared = spec.where,
                    .tolerance = spec.tolerance,
                    .no_effect = spec.no_effect,
                    .may_be_infinite = spec.may_be_infinite,
                    .may_be_nan = spec.may_be_nan,
                    .strides = spec.strides ? scope.evaluate_list(*spec.strides) : Shape{},
                    .updates = spec.updates};
  std::string fault;
  try {
    fault = layout_fault(tensor, spec.strides.has_value(), is_written);
  } catch (const InputError& error) {
    fault = "'" + spec.name + "' is too large: " + error.cause();
  }
  if (!fault.empty()) throw InputError(spec.where, fault);
  if (tensor.strides == strides_of(tensor.shape)) tensor.strides.clear();
  scope.add_tensor(tensor);
  return tensor;
}

void add_trial_inits(const TaskSchema& schema, const DimScope& scope, Case& listed) {
  std::vector<Init> own;
  for (const CaseTensor& input : listed.inputs) own.push_back(input.init);
  for (const CaseSpec& smoke : schema.smoke) {
    if (smoke.inits.empty()) continue;
    std::vector<Init> trial = own;
    for (std::size_t i = 0; i < trial.size(); ++i) {
      const auto found = smoke.inits.find(listed.inputs[i].name);
      if (found != smoke.inits.end())
        trial[i] = evaluate_init(found->second, listed.inputs[i], scope);
    }
    auto& trials = listed.trial_inits;
    if (trial != own && std::find(trials.begin(), trials.end(), trial) == trials.end()) {
      trials.push_back(std::move(trial));
    }
  }
}

}  // namespace

Case evaluate_case(const TaskSchema& schema, const CaseSpec& spec, CaseTypes types,
                   const Dims& drawn) try {
  DimScope scope(spec.dims, drawn);
  Case result{spec.name, spec.kind, spec.scored, types.dtype, scope.dims()};
  result.declared = spec.where;
  result.is_source = spec.is_source;
  result.fp8 = types.fp8;
  result.prepare = schema.prepare;
  result.observe = schema.observe;
  result.tolerance = schema.tolerance;
  for (const TensorSpec& input : schema.inputs)
    result.inputs.push_back(evaluate_tensor(input, types, false, scope));
  for (const TensorSpec& output : schema.outputs)
    result.outputs.push_back(evaluate_tensor(output, types, true, scope));
  for (std::size_t i = 0; i < result.inputs.size(); ++i) {
    CaseTensor& input = result.inputs[i];
    const auto found = spec.inits.find(input.name);
    input.init = evaluate_init(found == spec.inits.end() ? schema.inputs[i].init : found->second,
                               input, scope);
  }
  if (schema.flops) result.flops = to_double(schema.flops->evaluate(scope));
  if (schema.bytes) result.bytes = to_double(schema.bytes->evaluate(scope));
  if (spec.kind == CaseKind::listed) add_trial_inits(schema, scope, result);
  return result;
} catch (const InputError& error) {
  throw InputError(error.where(), fmt::format("case '{}' (line {}): {}", spec.name, spec.where.line,
                                              error.cause()));
}

std::vector<Case> written_cases(const TaskSchema& schema, CaseTypes types) {
  std::vector<Case> cases;
  for (const auto* group : {&schema.listed, &schema.smoke}) {
    for (const CaseSpec& spec : *group) cases.push_back(evaluate_case(schema, spec, types));
  }
  return cases;
}

double total_bytes(const std::vector<CaseTensor>& tensors) {
  double bytes = 0;
  for (const CaseTensor& one : tensors)
    bytes += static_cast<double>(std::min(byte_size(one.shape, one.dtype), span_bytes(one)));
  return bytes;
}

bool has_empty_tensor(const Case& which) {
  const auto is_empty = [](const CaseTensor& tensor) { return numel(tensor.shape) == 0; };
  return std::ranges::any_of(which.inputs, is_empty) ||
         std::ranges::any_of(which.outputs, is_empty);
}

Target target_in_case(const Case& which, Target target) {
  target.compute_units = which.compute_units.value_or(target.compute_units);
  return target;
}

CaseResult blank_result(const Case& which) {
  CaseResult result{which.name, which.kind, which.scored, which.dims};
  result.compute_units = which.compute_units;
  for (const auto* group : {&which.inputs, &which.outputs}) {
    for (const CaseTensor& tensor : *group) {
      if (!tensor.updates) result.shapes.emplace_back(tensor.name, tensor.shape);
    }
  }
  return result;
}

}  // namespace kbench
