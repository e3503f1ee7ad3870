#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "close_look.h"

namespace kbench {

// The task cannot judge anything.
class TaskFault : public std::runtime_error {
 public:
  TaskFault(std::string word, const std::string& message)
      : std::runtime_error(message), reason(std::move(word)) {}
  std::string reason;
};

// The outputs to match for the inputs now in the workspace.
struct Answer {
  Evaluation outputs;
  std::vector<Magnitude> magnitudes;
  std::vector<double> rms;
  // Where measuring an output also compared the candidate's with it, until check() takes that.
  std::vector<std::optional<Comparison>> first_passes;
  std::vector<std::unique_ptr<CloseLook>> close_looks;  // Null until an output needs one.
};

// One output, or one result of `observe`, over the samples that passed.
struct OutputHistory {
  OutputRule rule;
  Experience experience;
  int samples = 0;
  double squared_error = 0;
  double max_rel_error = 0;
  // Of the answers, where one sample has too few elements to tell their scale.
  double sum_of_squares = 0;
  double count = 0;
};

bool all_passed(std::span<const OutputCheck> checks);

// Gets answers from the reference and checks outputs against them, for the samples of one case that
// share their inits.
class OutputChecker {
 public:
  // Without `inits` the case's own apply. May draw inputs, to learn the precision of an output, or
  // the scale of one that has few elements.
  OutputChecker(JudgeContext& context, const Problem& problem, Workspace& workspace,
                std::vector<Init> inits = {});

  [[nodiscard]] std::span<const Init> inits() const { return inits_; }
  [[nodiscard]] Oracle& oracle() { return oracle_; }
  [[nodiscard]] std::span<const OutputHistory> history() const { return history_; }

  // These throw TaskFault if the answer holds NaN that is not meant. The second takes what the
  // timed reference gave, and calls it again only for what that lacks. Give it check()'s
  // `junk_sample` if the workspace's outputs will be checked next: that saves a pass over the
  // answer.
  Answer answer() { return measured(oracle_.answer()); }
  Answer answer_after_baseline(std::unique_ptr<Outputs> timed, std::optional<int> junk_sample);
  // Throws TaskFault if another call of the reference misses the answer.
  void require_repeatable(Answer& answer);

  // One check for each of the answer's views. The workspace's inputs must be those that gave it.
  // `junk_sample` says what an element that was never written holds.
  std::vector<OutputCheck> check(std::span<const TensorView> outputs, Answer& answer,
                                 int junk_sample = 0);
  // Adds a sample that passed to the history.
  void remember(std::span<const OutputCheck> checks);
  // Whether outputs of few elements need more samples to be judged.
  [[nodiscard]] bool is_in_doubt() const;

  [[nodiscard]] AppliedTolerance applied(std::size_t output, const Experience& experience,
                                         const Answer& answer) const;

 private:
  void find_outputs_in_fp64();
  Evaluation observe_candidate(std::span<const TensorView> outputs, const Answer& answer);
  Answer measured(Evaluation outputs, std::optional<int> junk_sample = {});
  const Comparison* start_first_pass(std::size_t output, const Answer& answer, int junk_sample);
  const Comparison* start_comparing(std::size_t output, const TensorView& actual,
                                    const Answer& answer, double rtol, double atol,
                                    int junk_sample);
  OutputCheck check_output(std::size_t output, const TensorView& actual, Answer& answer,
                           int junk_sample);
  OutputCheck compare(std::size_t output, const TensorView& actual, const Answer& answer,
                      double atol, int junk_sample, const std::optional<Comparison>& known = {});

  JudgeContext& context_;
  const Problem& problem_;
  Workspace& workspace_;
  Oracle oracle_;
  std::vector<Init> inits_;
  std::vector<OutputHistory> history_;
};

}  // namespace kbench
