#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kbench/report/result_folder.h"
#include "kbench/runner/job.h"

namespace kbench {

struct SlurmRequest {
  int shards = 0;  // 0 for a run without Slurm.
  std::vector<std::string> sbatch_options;
};

// Stores "--partition=gpu" or "partition=gpu". False for what is not one long option. Throws
// InputError for one that kbench must decide.
bool add_sbatch_option(SlurmRequest& request, std::string_view text);

struct SlurmSweep {
  SlurmRequest request;
  ResultFolder folder;  // Its seed is settled.
  bool resume = false;
  // What follows `kbench run` to select these jobs, settings and device.
  std::vector<std::string> arguments;
};

struct SlurmListener {
  // At most once a job, with a run of that one result. `kept` if it was there from the start.
  std::function<void(std::size_t job, Run stored, bool kept)> on_result;
  // For a job whose shard ended, or was given up, without its result.
  std::function<void(std::size_t job, const std::string& cause)> on_lost;
  std::function<void(const std::string&)> on_news;
  // Something that makes the run fail, whatever its results.
  std::function<void(const std::string&)> on_fault;
};

// Submits the shards and follows them to their end. An interrupt cancels them. Throws InputError
// rather than overwrite another run, and MachineError if Slurm refuses the array.
void run_on_slurm(const SlurmSweep& sweep, std::span<const Job> jobs,
                  const SlurmListener& listener);

}  // namespace kbench
