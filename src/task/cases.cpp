#include "cases.h"

#include <fmt/format.h>

#include <algorithm>

#include "dim_scope.h"
#include "inits.h"

namespace kbench {
namespace {

CaseTensor evaluate_tensor(const TensorSpec& spec, DType dtype, DimScope& scope) {
  CaseTensor tensor{spec.name,
                    spec.dtype.value_or(dtype),
                    scope.evaluate_list(spec.shape),
                    spec.where,
                    {},
                    spec.tolerance,
                    spec.no_effect,
                    spec.may_be_infinite};
  if (std::any_of(tensor.shape.begin(), tensor.shape.end(), [](auto size) { return size < 1; })) {
    throw InputError(spec.where, fmt::format("'{}' has shape {}, but every size must be at least 1",
                                             spec.name, to_string(tensor.shape)));
  }
  try {
    byte_size(tensor.shape, tensor.dtype);
  } catch (const InputError& error) {
    throw InputError(spec.where, "'" + spec.name + "' is too large: " + error.cause());
  }
  scope.add_tensor(spec.name, tensor.shape);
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

Case evaluate_case(const TaskSchema& schema, const CaseSpec& spec, DType dtype,
                   const Dims& drawn) try {
  DimScope scope(spec.dims, drawn);
  Case result{spec.name, spec.kind, spec.scored, dtype, scope.dims()};
  result.declared = spec.where;
  result.is_source = spec.is_source;
  for (const TensorSpec& input : schema.inputs)
    result.inputs.push_back(evaluate_tensor(input, dtype, scope));
  for (const TensorSpec& output : schema.outputs)
    result.outputs.push_back(evaluate_tensor(output, dtype, scope));
  for (std::size_t i = 0; i < result.inputs.size(); ++i) {
    CaseTensor& input = result.inputs[i];
    const auto found = spec.inits.find(input.name);
    input.init = evaluate_init(found == spec.inits.end() ? schema.inputs[i].init : found->second,
                               input, scope);
  }
  if (schema.flops) result.flops = to_double(schema.flops->evaluate(scope));
  if (spec.kind == CaseKind::listed) add_trial_inits(schema, scope, result);
  return result;
} catch (const InputError& error) {
  throw InputError(error.where(), fmt::format("case '{}' (line {}): {}", spec.name, spec.where.line,
                                              error.cause()));
}

std::vector<Case> written_cases(const TaskSchema& schema, DType dtype) {
  std::vector<Case> cases;
  for (const auto* group : {&schema.listed, &schema.smoke}) {
    for (const CaseSpec& spec : *group) cases.push_back(evaluate_case(schema, spec, dtype));
  }
  return cases;
}

double total_bytes(const std::vector<CaseTensor>& tensors) {
  double bytes = 0;
  for (const CaseTensor& one : tensors)
    bytes += static_cast<double>(byte_size(one.shape, one.dtype));
  return bytes;
}

Target target_in_case(const Case& which, Target target) {
  target.compute_units = which.compute_units.value_or(target.compute_units);
  return target;
}

CaseResult blank_result(const Case& which) {
  CaseResult result{which.name, which.kind, which.scored, which.dims};
  result.compute_units = which.compute_units;
  for (const auto* group : {&which.inputs, &which.outputs}) {
    for (const CaseTensor& tensor : *group) result.shapes.emplace_back(tensor.name, tensor.shape);
  }
  return result;
}

}  // namespace kbench
