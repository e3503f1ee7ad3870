#include "slurm_run.h"

#include <fmt/format.h>

#include "kbench/results/device_model.h"
#include "kbench/tune/tuner.h"
#include "shard_follower.h"
#include "shard_store.h"

namespace kbench {

bool judge_on_slurm(const Options& options, const std::vector<Job>& jobs, Run& run,
                    const SweepListener& outer) {
  if (options.tuned) {  // A damaged file is refused before anything is submitted.
    std::vector<Job> copies = jobs;
    apply_tuned_choices(copies, {}, options.tuned_file);
  }
  for (const Job& job : jobs) {
    run.results.push_back(blank_result(job, options.device));
    set_verdict(run.results.back(), Status::not_run, "interrupted", "the run was interrupted");
  }
  std::size_t finished = 0;
  std::size_t kept = 0;
  bool sound = true;
  bool one_device = true;

  SlurmListener listener;
  listener.on_fault = [&](const std::string& cause) {
    sound = false;
    outer.on_problem(cause);
  };
  const auto show_progress = [&] {
    outer.session.on_progress(fmt::format("[{}/{}] waiting for Slurm", finished, jobs.size()));
  };
  listener.on_news = [&](const std::string& news) {
    outer.on_news(news);
    show_progress();
  };
  listener.on_result = [&](std::size_t job, Run stored, bool was_kept) {
    if (finished++ == 0) {
      run.device = stored.device;
      outer.on_device(run);
    }
    if (!is_same_kind(run.device, stored.device) && std::exchange(one_device, false)) {
      listener.on_fault(fmt::format(
          "the results are from different devices, {} and {}; keep to one with --sbatch",
          describe_model(run.device), describe_model(stored.device)));
    }
    run.versions.merge(stored.versions);
    run.results[job] = adopt_result(std::move(stored.results.front()), jobs[job]);
    kept += was_kept ? 1 : 0;
    if (!was_kept) outer.on_result(run.results[job], run);
    show_progress();
  };
  listener.on_lost = [&](std::size_t job, const std::string& cause) {
    set_verdict(run.results[job], Status::machine_error, "device_failed", cause);
  };

  run_on_slurm(options, jobs, listener);
  if (options.resume) outer.on_news(fmt::format("Resumed: {} results were kept.", kept));
  return sound;
}

}  // namespace kbench
