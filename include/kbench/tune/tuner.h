#pragma once

#include "kbench/results/tuning.h"
#include "kbench/session/options.h"
#include "kbench/session/session.h"

namespace kbench {

// Searches the values of one kernel's `tune` pragmas, and saves the best that is right.
class Tuner {
 public:
  // Starts the budget's clock. Throws InputError if there is nothing to tune, or nowhere to save.
  explicit Tuner(const Options& options);
  ~Tuner();

  // Chooses the cases, and takes up what an interrupted search left.
  const Tuning& prepare(const ChosenDevice& device);
  // Calls `on_progress` and `on_output`. After an interrupt there is no winner, and the progress is
  // kept.
  Tuning run(Session& session, const Listener& listener);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

// Success if there is a winner.
Outcome outcome_of(const Tuning& tuning);

// The files that a run with these options reads choices from.
std::vector<std::string> tuned_files(const Options& options, std::span<const Job> jobs);

// Gives each job the defines that were saved for this device, in `file` or else beside its kernel.
// Returns for each job why it keeps its defaults, or nothing. Throws InputError for a damaged file.
std::vector<std::string> apply_tuned_choices(std::vector<Job>& jobs, const DeviceRecord& device,
                                             const std::string& file);

}  // namespace kbench
