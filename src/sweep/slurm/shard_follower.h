#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kbench/session/job.h"
#include "kbench/session/options.h"

namespace kbench {

struct SlurmListener {
  // At most once a job, with a run of that one result. `kept` if it was there from the start.
  std::function<void(std::size_t job, Run stored, bool kept)> on_result;
  // For a job whose shard ended, or was given up, without its result.
  std::function<void(std::size_t job, const std::string& cause)> on_lost;
  std::function<void(const std::string&)> on_news;
  // Something that makes the run fail, whatever its results.
  std::function<void(const std::string&)> on_fault;
};

// Submits the shards and follows them to their end. The folder's seed must be settled. An interrupt
// cancels them. Throws InputError rather than overwrite another run, and MachineError if Slurm
// refuses the array.
void run_on_slurm(const Options& options, std::span<const Job> jobs, const SlurmListener& listener);

}  // namespace kbench
