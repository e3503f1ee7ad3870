#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kbench/core/dims.h"
#include "kbench/core/target.h"
#include "kbench/core/tensor.h"
#include "kbench/results/result.h"

namespace kbench {

// How an input is drawn.
struct Init {
  // clang-format off
  enum class Kind {
    normal, uniform, randint, identity, zeros,
    lower, upper, symmetric, either, causal, probabilities
  };
  // clang-format on
  Kind kind = Kind::normal;
  double first = 0;   // The mean, the low end, one of two values, or an axis.
  double second = 1;  // The deviation, the high end, the other value, or a spread.

  bool operator==(const Init&) const = default;
};

// What is left unset takes the judge's default.
struct Tolerance {
  std::optional<double> rtol;
  std::optional<double> atol;
};

struct CaseTensor {
  std::string name;
  DType dtype = DType::fp32;
  Shape shape;
  Location declared;
  Init init;            // Of an input.
  Tolerance tolerance;  // Of an output: its own, or else the task's.
  // What `validate` would otherwise report.
  bool no_effect = false;
  bool may_be_infinite = false;
};

// One size of a task, with every expression evaluated.
struct Case {
  std::string name;  // Unique within the task.
  CaseKind kind = CaseKind::listed;
  bool scored = false;  // Only listed cases are.
  DType dtype = DType::fp32;
  Dims dims;
  std::vector<CaseTensor> inputs;
  std::vector<CaseTensor> outputs;
  // For a listed case: each distinct set of inits that a smoke case overrides, evaluated at this
  // size, with one entry per input.
  std::vector<std::vector<Init>> trial_inits;
  Location declared;
  std::optional<double> flops;
  bool is_source = false;            // The size that an imported task's source gives.
  std::optional<int> compute_units;  // What the candidate is told, in place of the device's own.
};

// The target as a candidate sees it in this case.
Target target_in_case(const Case& which, Target target);

// Inexact, so that it cannot overflow.
double total_bytes(const std::vector<CaseTensor>& tensors);

// A result that names the case and has not run.
CaseResult blank_result(const Case& which);

}  // namespace kbench
