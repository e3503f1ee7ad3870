#pragma once

#include "check/kernels/records.h"
#include "kbench/judge/judge.h"

namespace kbench {

// What an output is held to, before anything is known of its values.
struct OutputRule {
  DType type = DType::fp32;  // Whose precision the task asks for.
  double rtol = 0;
  double least_atol = 0;
  bool uses_rms = false;    // atol is rtol * rms, where that is more.
  bool uses_reach = false;  // Each element gets only as much of atol as it needs.
  bool is_default = false;  // Nobody states a tolerance, so it may follow the reference's noise.
  double rounding = 0;      // What one rounding can cost, in `type` or in TF32.
  double least_normal = 0;  // Smaller numbers may be flushed to zero.
  bool is_coarse = false;   // It has 16 bits or TF32's, where no bound on single elements will do.
  kernels::Steps steps;
  double outliers = 0;  // The share of the elements that may miss their bound.

  [[nodiscard]] std::int64_t most_outliers(const Shape& shape) const;
  [[nodiscard]] double atol(double applied_rtol, double rms) const;
  [[nodiscard]] bool bounds_l2() const { return is_default && is_coarse; }
};

// Whether the eager call is too coarse to be the answer, which then comes from a second in fp32.
bool needs_precise_answer(const Problem& problem);

// Flags win over the output's and the task's values, and those over the defaults. `in_fp64` says
// that the reference computes this output in fp64 throughout.
OutputRule rule_for(const Problem& problem, const CaseTensor& output, bool in_fp64 = false);

}  // namespace kbench
