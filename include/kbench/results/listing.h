#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kbench/results/result.h"

// A task as its config states it, for showing.
namespace kbench {

struct ListedTensor {
  std::string name;
  std::optional<DType> dtype;      // Unset where it follows the task's.
  std::vector<std::string> shape;  // Expressions, each on one line.
  std::string init;                // Of an input: "normal(0, 1)".
  std::optional<double> rtol;      // Of an output, where the task gives them.
  std::optional<double> atol;
  double outliers = 0;
  std::vector<std::string> strides;  // Empty if it is contiguous.
  bool is_own_fp8 = false;           // So `dtype` depends on the device.
  bool is_in_place = false;          // Of an output, which is also among the inputs.
  bool may_be_nan = false;

  [[nodiscard]] std::optional<std::string> dtype_name() const {
    if (!dtype) return std::nullopt;
    return std::string(is_own_fp8 ? "fp8" : to_string(*dtype));
  }
};

struct ListedCase {
  CaseResult blank;
  std::size_t bytes = 0;  // Of all its tensors, in the task's default type.
};

struct ListedRange {
  std::string dim;
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t step = 1;
};

struct TaskListing {
  std::string task;
  std::string error;  // If there is one, the rest is empty.
  std::string description;
  std::vector<DType> dtypes;
  std::vector<ListedTensor> inputs;
  std::vector<ListedTensor> outputs;
  std::vector<ListedCase> cases;  // Without the hidden ones: each run draws its own.
  std::vector<ListedRange> vary;
  std::optional<std::string> prepare;
  std::optional<std::string> observe;
};

std::string listing_json(const std::vector<TaskListing>& tasks);

}  // namespace kbench
