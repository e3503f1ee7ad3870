#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tolerance.h"
#include "workspace.h"

namespace kbench {

// The task cannot judge anything.
class TaskFault : public std::runtime_error {
 public:
  TaskFault(std::string word, const std::string& message)
      : std::runtime_error(message), reason(std::move(word)) {}
  std::string reason;
};

// Outputs of the reference that are ready to read.
struct Evaluation {
  std::unique_ptr<Outputs> owner;
  std::vector<TensorView> views;
};

// The outputs to match for the inputs now in the workspace, and how closely.
struct Answer {
  Evaluation outputs;
  std::vector<Magnitude> magnitudes;
  std::vector<AppliedTolerance> tolerances;
};

struct OutputCheck {
  Comparison comparison;
  double l2_error = 0;
  bool l2_passed = true;

  [[nodiscard]] bool passed() const { return comparison.errors == 0 && l2_passed; }
};

bool all_passed(std::span<const OutputCheck> checks);

// Gets answers from the reference and checks outputs against them, for the samples of one case that
// share their inits.
class OutputChecker {
 public:
  // Without `inits` the case's own apply. May draw inputs, to learn the scale of an output that has
  // few elements.
  OutputChecker(JudgeContext& context, const Problem& problem, Workspace& workspace,
                std::vector<Init> inits = {});

  [[nodiscard]] std::span<const Init> inits() const { return inits_; }

  // Queues the baseline, and nothing else.
  std::unique_ptr<Outputs> run(Baseline& baseline);
  // These throw TaskFault if the answer holds NaN. The second takes what the problem's baseline
  // gave, and calls the reference only for what that lacks.
  Answer answer() { return answer_from(run(problem_.reference)); }
  Answer answer_after_baseline(std::unique_ptr<Outputs> timed);

  // The reference again, at the answer's precision.
  Evaluation repeat();
  // Throws TaskFault if that misses the answer.
  void require_repeatable(const Answer& answer);
  // The fp64 result, if the memory and the reference's ops allow.
  std::optional<Evaluation> evaluate_in_fp64();
  // Whether the workspace's outputs that narrowly failed `checks` match the fp64 result instead.
  // If so, their checks are replaced.
  bool passes_second_opinion(std::vector<OutputCheck>& checks, const Answer& answer,
                             int junk_sample);

  // One check per output. `junk_sample` says what an element that was never written holds.
  std::vector<OutputCheck> check(std::span<const TensorView> actual,
                                 std::span<const TensorView> expected, const Answer& answer,
                                 int junk_sample = 0);

 private:
  struct Pool {
    double sum_of_squares = 0;
    double count = 0;
    ToleranceBasis basis;
  };

  Evaluation evaluate(Widening widening);
  Answer answer_from(std::unique_ptr<Outputs> eager);
  Evaluation settle(std::unique_ptr<Outputs> outputs);
  void measure(Answer& answer);
  void set_tolerances(Answer& answer) const;

  JudgeContext& context_;
  const Problem& problem_;
  Workspace& workspace_;
  std::vector<Init> inits_;
  std::vector<Pool> pools_;  // One per output.
};

}  // namespace kbench
