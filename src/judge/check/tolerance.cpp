#include "tolerance.h"

#include <algorithm>
#include <cmath>

namespace kbench {
namespace {

// docs/internals/method.md says how these were chosen.
struct Precision {
  double rtol;
  double least_l2;  // 0 where the elementwise bound is tight enough alone.
};
constexpr Precision kTf32{1e-2, 0x1p-9};

constexpr double kEagerMargin = 3;
constexpr double kLoosestRtol = 0.25;
// The fewer the elements, the noisier an L2 error: below the first its bound is doubled, and below
// the second there is none.
constexpr std::int64_t kElementsForSteadyL2 = 256;
constexpr std::int64_t kLeastElementsForL2 = 32;

bool is_narrow_float(DType type) { return is_floating(type) && size_of(type) < sizeof(float); }

bool uses_tf32(const Problem& problem) {
  return problem.settings.allow_tf32 && problem.which.dtype == DType::fp32;
}

Precision precision_of(const Problem& problem, const CaseTensor& output) {
  const DType type = is_narrow_float(output.dtype) ? output.dtype : problem.which.dtype;
  const DTypeInfo& info = info_of(type);
  if (is_narrow_float(type)) return {info.rtol, std::ldexp(0.5, -info.fraction_bits)};
  return uses_tf32(problem) ? kTf32 : Precision{info.rtol, 0};
}

}  // namespace

bool needs_precise_answer(const Problem& problem) {
  const auto& inputs = problem.which.inputs;
  return uses_tf32(problem) || std::any_of(inputs.begin(), inputs.end(), [](const auto& input) {
           return is_narrow_float(input.dtype);
         });
}

bool uses_rms(const Problem& problem, const CaseTensor& output) {
  return is_floating(output.dtype) && !problem.settings.tolerance.atol &&
         (!output.tolerance.atol || uses_tf32(problem));
}

AppliedTolerance tolerance_for(const Problem& problem, const CaseTensor& output,
                               const ToleranceBasis& basis) {
  AppliedTolerance applied{.output = output.name};
  if (!is_floating(output.dtype)) return applied;

  const Precision precision = precision_of(problem, output);
  const Tolerance& flags = problem.settings.tolerance;
  const Tolerance& task = output.tolerance;
  const bool all_default = !flags.rtol && !flags.atol && !task.rtol && !task.atol;

  double rtol = task.rtol.value_or(precision.rtol);
  if (uses_tf32(problem)) rtol = std::max(rtol, precision.rtol);
  if (all_default && precision.least_l2 > 0) {
    // A kernel may round as often as the reference does, and no more than a few times as badly.
    rtol = std::clamp(rtol * kEagerMargin * basis.eager_excess, rtol, kLoosestRtol);
    if (const std::int64_t elements = numel(output.shape); elements >= kLeastElementsForL2) {
      applied.l2 = (elements < kElementsForSteadyL2 ? 2 : 1) *
                   std::max(precision.least_l2, kEagerMargin * basis.eager_l2);
    }
  }
  applied.rtol = flags.rtol.value_or(rtol);
  const double scaled_atol = uses_rms(problem, output) ? applied.rtol * basis.rms : 0;
  applied.atol = flags.atol.value_or(std::max(task.atol.value_or(0), scaled_atol));
  return applied;
}

}  // namespace kbench
