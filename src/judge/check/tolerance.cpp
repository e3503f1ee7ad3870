#include "tolerance.h"

#include <algorithm>

namespace kbench {
namespace {

// docs/method.md says how these were chosen.
struct Precision {
  double rtol;
  double least_l2;  // 0 where the elementwise bound is tight enough alone.
};
constexpr Precision kFp64{1e-9, 0};
constexpr Precision kFp32{1e-4, 0};
constexpr Precision kTf32{1e-2, 0x1p-9};
constexpr Precision kFp16{6e-3, 0x1p-11};
constexpr Precision kBf16{5e-2, 0x1p-8};

constexpr double kBaselineMargin = 3;
constexpr double kLoosestRtol = 0.25;
// The fewer the elements, the noisier an L2 error: below the first its bound is doubled, and below
// the second there is none.
constexpr std::int64_t kElementsForSteadyL2 = 256;
constexpr std::int64_t kLeastElementsForL2 = 32;

bool is_16_bit_float(DType type) { return type == DType::fp16 || type == DType::bf16; }

bool uses_tf32(const Problem& problem) {
  return problem.settings.allow_tf32 && problem.which.dtype == DType::fp32;
}

Precision precision_of(const Problem& problem, const CaseTensor& output) {
  const DType type = is_16_bit_float(output.dtype) ? output.dtype : problem.which.dtype;
  if (type == DType::fp16) return kFp16;
  if (type == DType::bf16) return kBf16;
  if (type == DType::fp64) return kFp64;
  return uses_tf32(problem) ? kTf32 : kFp32;
}

}  // namespace

bool needs_precise_answer(const Problem& problem) {
  const auto& inputs = problem.which.inputs;
  return uses_tf32(problem) || std::any_of(inputs.begin(), inputs.end(), [](const auto& input) {
           return is_16_bit_float(input.dtype);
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
    // A kernel may round as often as the baseline does, and no more than a few times as badly.
    rtol = std::clamp(rtol * kBaselineMargin * basis.baseline_excess, rtol, kLoosestRtol);
    if (const std::int64_t elements = numel(output.shape); elements >= kLeastElementsForL2) {
      applied.l2 = (elements < kElementsForSteadyL2 ? 2 : 1) *
                   std::max(precision.least_l2, kBaselineMargin * basis.baseline_l2);
    }
  }
  applied.rtol = flags.rtol.value_or(rtol);
  const double scaled_atol = uses_rms(problem, output) ? applied.rtol * basis.rms : 0;
  applied.atol = flags.atol.value_or(std::max(task.atol.value_or(0), scaled_atol));
  return applied;
}

}  // namespace kbench
