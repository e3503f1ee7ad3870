#pragma once

#include <functional>

#include "evaluator/run.h"
#include "python/module.h"
#include "returned_tensors.h"

namespace kbench {

// One function of a reference, with all that it needs of the file. Throws as Reference does.
class EntryPoint {
 public:
  EntryPoint(const std::string& source, const std::string& path, std::string function);

  // Queues it eagerly, and without widening nothing else. The tensors are the case's inputs, and
  // perhaps its outputs after them.
  FinishedCall call(const Case& which, std::span<const TensorView> tensors, Widening widening);
  // For each result of the last call: which of its tensors that is, if it was returned as given.
  [[nodiscard]] const std::vector<std::optional<std::size_t>>& origins() const { return origins_; }

 private:
  void evaluate(const Case& which, const python::TensorRules& rules, FinishedCall& call,
                const std::function<at::Tensor(std::size_t)>& input);
  void evaluate_widened(const Case& which, FinishedCall& call);
  void evaluate_with_own_types(const Case& which, python::TensorRules rules, FinishedCall& call);

  std::string function_;
  python::Module module_;
  Location where_;
  bool needs_own_types_ = false;
  std::vector<std::optional<std::size_t>> origins_;
};

}  // namespace kbench
