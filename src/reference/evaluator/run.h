#pragma once

#include <unordered_map>

#include "evaluator/object.h"

namespace kbench::python {

// The variables of the file, of one call or of one comprehension.
struct Scope {
  std::shared_ptr<Scope> outer;
  const Names* locals = nullptr;  // Never looked for further out, even before they are assigned.
  bool is_prelude = false;        // Users never see it, so its faults are blamed on their line.
  bool is_captured = false;
  std::unordered_map<std::string, Object> values;
};

// The dtypes that a reference compared or measured, in order, each with its line.
using SeenDtypes = std::vector<std::pair<int, at::ScalarType>>;

// How a run treats types and devices.
struct TensorRules {
  at::Device device = at::kCPU;  // Where factories make their tensors.
  bool is_widened = false;
  bool float_means_double = false;
  SeenDtypes* seen = nullptr;  // A plain run fills it, and a widened run sees the same again.
};

// Ends a widened run that cannot know what the task's own types would give.
struct NeedsOwnTypes {
  int line = 0;
};

// One call of a reference. While it exists, it is its thread's current run.
class Run {
 public:
  explicit Run(const TensorRules& tensor_rules);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  static Run& current();
  // A scope and a function in it may hold each other, so the run's end empties the scope.
  void capture(const std::shared_ptr<Scope>& scope);
  // The dtype as it would be without widening, so that `torch.finfo(x.dtype)` keeps its value.
  at::ScalarType observe(at::ScalarType dtype);

  TensorRules rules;
  int line = 0;  // Of the reference's latest operation.
  int call_depth = 0;
  int nesting = 0;
  // Whether it wrote to a tensor without advancing the tensor's version counter.
  bool uncounted_writes = false;

 private:
  Run* outer_;
  std::size_t observations_ = 0;
  std::vector<std::weak_ptr<Scope>> captured_;
};

// Held by whatever recurses, so that it is refused before the stack ends.
class Nesting {
 public:
  Nesting();
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting();
};

}  // namespace kbench::python
