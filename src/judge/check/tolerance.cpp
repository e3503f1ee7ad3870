#include "tolerance.h"

#include <algorithm>
#include <cmath>

namespace kbench {
namespace {

// docs/internals/method.md says how these were chosen.
constexpr double kTf32Rtol = 1e-2;
constexpr double kTf32Rounding = 0x1p-9;  // Hardware truncates both operands.

bool is_narrow_float(DType type) { return is_floating(type) && size_of(type) < sizeof(float); }

bool uses_tf32(const Problem& problem) {
  return problem.settings.allow_tf32 && problem.which.dtype == DType::fp32;
}

DType precision_of(const Problem& problem, const CaseTensor& output, bool in_fp64) {
  const DType task = problem.which.dtype;
  const bool outputs_own = in_fp64 || !is_floating(task) || is_narrow_float(output.dtype) ||
                           size_of(output.dtype) < size_of(task);
  return outputs_own ? output.dtype : task;
}

kernels::Steps steps_of(DType type) {
  if (!is_tiny_float(type) || type == DType::e8m0 || type == DType::fp4x2) return {};
  const DTypeInfo& info = info_of(type);
  return {std::ldexp(1.0F, -info.fraction_bits),
          std::ldexp(1.0F, info.lowest_exponent - info.fraction_bits)};
}

// A flag's rtol is meant for floats: on a sweep, it must not let an index be off.
OutputRule discrete_rule(const Tolerance& flags, const CaseTensor& output) {
  const Tolerance& task = output.tolerance;
  if (output.dtype == DType::boolean)
    return {.type = output.dtype, .is_default = true, .outliers = task.outliers};
  return {.type = output.dtype,
          .rtol = task.rtol ? flags.rtol.value_or(*task.rtol) : 0,
          .least_atol = flags.atol.value_or(task.atol.value_or(0)),
          .is_default = !flags.rtol && !flags.atol && !task.rtol && !task.atol,
          .steps = steps_of(output.dtype),
          .outliers = task.outliers};
}

}  // namespace

double OutputRule::atol(double applied_rtol, double rms) const {
  return std::max(least_atol, uses_rms ? applied_rtol * rms : 0);
}

std::int64_t OutputRule::most_outliers(const Shape& shape) const {
  // So that 0.001 of 1,000 is 1, though the double nearest to 0.001 is a little more.
  constexpr double kJustBelowOne = 1 - 0x1p-50;
  return static_cast<std::int64_t>(
      std::ceil(outliers * static_cast<double>(numel(shape)) * kJustBelowOne));
}

bool needs_precise_answer(const Problem& problem) {
  const auto& inputs = problem.which.inputs;
  return uses_tf32(problem) || std::any_of(inputs.begin(), inputs.end(), [](const auto& input) {
           return is_narrow_float(input.dtype);
         });
}

OutputRule rule_for(const Problem& problem, const CaseTensor& output, bool in_fp64) {
  const Tolerance& flags = problem.settings.tolerance;
  if (!is_floating(output.dtype)) return discrete_rule(flags, output);

  const Tolerance& task = output.tolerance;
  const DType type = precision_of(problem, output, in_fp64);
  const DTypeInfo& info = info_of(type);
  const bool in_tf32 = uses_tf32(problem) && type == DType::fp32;
  const double usual_rtol = in_tf32 ? kTf32Rtol : info.rtol;
  const double rtol = std::max(task.rtol.value_or(usual_rtol), uses_tf32(problem) ? usual_rtol : 0);
  return {.type = type,
          .rtol = flags.rtol.value_or(rtol),
          .least_atol = flags.atol.value_or(task.atol.value_or(0)),
          .uses_rms = !flags.atol && (!task.atol || uses_tf32(problem)),
          .uses_reach = !flags.atol && !task.atol,
          .is_default = !flags.rtol && !flags.atol && !task.rtol && !task.atol,
          .rounding = in_tf32 ? kTf32Rounding : std::ldexp(0.5, -info.fraction_bits),
          .least_normal = decode_element(type, std::uint64_t{1} << info.fraction_bits),
          .is_coarse = in_tf32 || is_narrow_float(type),
          .outliers = task.outliers};
}

}  // namespace kbench
