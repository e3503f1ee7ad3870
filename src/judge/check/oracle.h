#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kbench/reference/jitter.h"
#include "workspace.h"

namespace kbench {

// Outputs of the reference that are ready to read.
struct Evaluation {
  std::unique_ptr<Outputs> owner;
  std::vector<TensorView> views;
};

// Whether an init gives values that use all of their type's digits.
bool is_continuous(const Init& init);

// Calls the reference, in one way or another, on the inputs now in the workspace.
class Oracle {
 public:
  Oracle(JudgeContext& context, const Problem& problem, Workspace& workspace);

  // Queues the baseline, and nothing else.
  std::unique_ptr<Outputs> run(Baseline& baseline);
  Evaluation settle(std::unique_ptr<Outputs> outputs);
  // At the answer's precision.
  Evaluation answer();

  // These give nothing unless the memory and the reference's operators allow.
  std::optional<Evaluation> eager();
  std::optional<Evaluation> in_fp64();
  // Only RoundingJitter runs in the task's own types. `round` tells one call's moves from
  // another's.
  std::optional<Evaluation> with_jitter(const Jitter& jitter, std::uint64_t round);

 private:
  Evaluation evaluate(Widening widening);

  JudgeContext& context_;
  const Problem& problem_;
  Workspace& workspace_;
};

}  // namespace kbench
