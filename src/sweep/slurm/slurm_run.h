#pragma once

#include "kbench/sweep/sweep.h"

namespace kbench {

// Judges the jobs in a Slurm array, and fills in the run. False if the run cannot be trusted,
// whatever its results.
bool judge_on_slurm(const Options& options, const std::vector<Job>& jobs, Run& run,
                    const SweepListener& outer);

}  // namespace kbench
