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
  double outliers = 0;  // The share of the elements that may miss the bound.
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
  bool may_be_nan = false;
  Shape strides;  // In elements. Empty if it is contiguous.
  // Of an output in place: which input it is. The candidate sees only the output's buffer, which
  // starts with the input's values.
  std::optional<std::size_t> updates;
};

// A function of the reference that a config names.
struct Hook {
  std::string function;
  Location declared;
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
  std::optional<double> bytes;       // Of memory traffic, where the task states it.
  DType fp8 = DType::fp8_e4m3;       // The device's own.
  std::optional<Hook> prepare;
  std::optional<Hook> observe;
  Tolerance tolerance;  // The task's, for what `observe` gives.
};

inline std::size_t span_bytes(const CaseTensor& tensor) {
  return span_bytes(tensor.shape, tensor.strides, tensor.dtype);
}

// Such a case needs no launch.
bool has_empty_tensor(const Case& which);

// The target as a candidate sees it in this case.
Target target_in_case(const Case& which, Target target);

// Without gaps. Inexact, so that it cannot overflow.
double total_bytes(const std::vector<CaseTensor>& tensors);

// A result that names the case and has not run.
CaseResult blank_result(const Case& which);

}  // namespace kbench
