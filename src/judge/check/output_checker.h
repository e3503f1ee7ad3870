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

struct Mark {
  Comparison comparison;
  double l2_error = 0;
  bool l2_passed = true;

  [[nodiscard]] bool passed() const { return comparison.errors == 0 && l2_passed; }
};

bool all_passed(std::span<const Mark> marks);

// Gets answers from the reference and marks outputs against them, for the samples of one case that
// share their inits.
class Examiner {
 public:
  // May draw inputs of its own, to learn the scale of an output that has few elements.
  Examiner(Bench& bench, const Problem& problem, Workspace& workspace, std::vector<Init> inits);

  [[nodiscard]] std::span<const Init> inits() const { return inits_; }

  // Queues the reference as it is timed, and nothing else.
  std::unique_ptr<Outputs> call_baseline();
  // Throws TaskFault if the answer holds NaN.
  Answer answer_from(std::unique_ptr<Outputs> baseline);
  Answer answer() { return answer_from(call_baseline()); }

  // The reference again, at the answer's precision.
  Evaluation repeat();
  // The fp64 result, if the memory and the reference's ops allow.
  std::optional<Evaluation> evaluate_in_fp64();

  // One mark per output. `junk_sample` says what an element that was never written holds.
  std::vector<Mark> mark(std::span<const TensorView> actual, std::span<const TensorView> expected,
                         const Answer& answer, int junk_sample = 0);

 private:
  struct Pool {
    double sum_of_squares = 0;
    double count = 0;
    ToleranceBasis basis;
  };

  std::unique_ptr<Outputs> call(Widening widening, bool tf32);
  Evaluation settle(std::unique_ptr<Outputs> outputs);
  void measure(Answer& answer);
  void set_tolerances(Answer& answer) const;

  Bench& bench_;
  const Problem& problem_;
  Workspace& workspace_;
  std::vector<Init> inits_;
  std::vector<Pool> pools_;  // One per output.
};

}  // namespace kbench
