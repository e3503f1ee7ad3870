#include "local_run.h"

#include <fmt/format.h>

#include "collect.h"
#include "kbench/runner/sweep.h"
#include "kbench/runner/tuner.h"

namespace kbench {
namespace {

std::unique_ptr<JobRunner> open_session(const RunOptions& options) {
  if (options.remote.host.empty()) return std::make_unique<Session>(options.device);
  return connect_to_remote(options.remote, options.device, KBENCH_VERSION);
}

// Puts the stored results that still hold into the run, and gives the places of the others.
std::vector<std::size_t> keep_finished(const std::optional<Sweep>& sweep,
                                       const std::vector<Job>& jobs, Run& run) {
  std::vector<std::size_t> places;
  for (std::size_t job = 0; job < run.results.size(); ++job) {
    std::optional<Run> stored;
    try {
      if (sweep) stored = sweep->finished(job);
    } catch (const InputError& error) {
      print_error(std::string(error.what()) + "; it is judged again");
    }
    if (stored) {
      run.results[job] = std::move(stored->results.front());
      run.results[job].kernel = jobs[job].kernel;  // As it is spelt this time.
      run.versions.merge(stored->versions);
    } else {
      places.push_back(job);
    }
  }
  return places;
}

std::string resuming_text(const Sweep& sweep, std::size_t total, std::size_t left) {
  std::string text =
      fmt::format("Resuming: {} results are kept, and {} are left to judge.\n", total - left, left);
  if (sweep.changed() > 0) {
    text += fmt::format("For {}, the kernel, task or settings changed: the result is replaced.\n",
                        sweep.changed());
  }
  if (sweep.dropped() > 0) {
    text += fmt::format("{} of the folder's kernels are not in this run: reports leave them out.\n",
                        sweep.dropped());
  }
  return text + '\n';
}

}  // namespace

bool LocalRun::judge(std::vector<Job> all_jobs, Run& run) {
  if (!session_) session_ = open_session(options_);
  run.device = record_of(session_->device());
  std::vector<std::string> untuned;  // Why, for each job of this shard.
  if (options_.tuned) {
    const auto reasons = apply_tuned_choices(all_jobs, run.device, options_.tuned_file);
    for (std::size_t job = 0; job < reasons.size(); ++job) {
      if (options_.shard.holds(job)) untuned.push_back(reasons[job]);
    }
  }
  std::optional<Sweep> sweep;
  if (!options_.output.empty()) {
    sweep.emplace(ResultFolder(options_.output), all_jobs, options_.shard, run.device,
                  options_.resume);
  }
  console_.print(format_run_header(run, console_.style()));

  const std::vector<Job> own_jobs = jobs_of_shard(all_jobs, options_.shard);
  run.results.resize(own_jobs.size());
  const std::vector<std::size_t> places = keep_finished(sweep, own_jobs, run);
  std::vector<Job> jobs;
  jobs.reserve(places.size());
  for (const std::size_t place : places) jobs.push_back(own_jobs[place]);
  if (options_.resume) console_.print(resuming_text(*sweep, own_jobs.size(), jobs.size()));

  bool all_saved = true;
  std::vector<Result> results = collect_results(
      *session_, jobs, console_,
      [&](std::size_t, const Result& result) {
        return format_result(result, run, console_.style());
      },
      [&](std::size_t job, Result& result, const CodeObject*) {
        for (const auto& [tool, version] : session_->versions()) run.versions[tool] = version;
        if (options_.tuned && !untuned[places[job]].empty()) {
          result.warnings.push_back(untuned[places[job]]);
        }
        try {
          if (sweep) sweep->save(places[job], result, run);
        } catch (const MachineError& error) {
          if (std::exchange(all_saved, false)) print_error(error.what());
        }
      });
  for (std::size_t job = 0; job < jobs.size(); ++job)
    run.results[places[job]] = std::move(results[job]);
  console_.print(format_run_summary(run, console_.style()));
  return all_saved;
}

}  // namespace kbench
