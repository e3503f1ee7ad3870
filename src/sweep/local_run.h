#pragma once

#include "kbench/sweep/sweep.h"

namespace kbench {

// Judges as often as asked, on a device that stays open: this machine's, or that of --remote.
class LocalRun {
 public:
  LocalRun(const Options& options, const SweepListener& listener)
      : options_(options), listener_(listener) {}

  // Takes the jobs of all shards, and fills in the run for this one. False if a result could not be
  // saved.
  bool judge(std::vector<Job> all_jobs, Run& run);

 private:
  const Options& options_;
  const SweepListener& listener_;
  std::unique_ptr<JobRunner> session_;
};

}  // namespace kbench
