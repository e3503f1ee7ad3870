#pragma once

#include <memory>

#include "console.h"
#include "kbench/runner/session.h"
#include "run_options.h"

namespace kbench {

// Judges as often as asked, on a device that stays open: this machine's, or that of --remote.
class LocalRun {
 public:
  LocalRun(const RunOptions& options, Console& console) : options_(options), console_(console) {}

  // Takes the jobs of all shards, and fills in the run for this one, printing as it goes.
  // False if a result could not be saved.
  bool judge(std::vector<Job> all_jobs, Run& run);

 private:
  const RunOptions& options_;
  Console& console_;
  std::unique_ptr<JobRunner> session_;
};

}  // namespace kbench
