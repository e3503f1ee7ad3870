#include "kbench/sweep/sweep.h"

#include "kbench/importer/importer.h"
#include "kbench/process/interrupt.h"
#include "local_run.h"
#include "shard_store.h"
#include "slurm/slurm_run.h"
#include "watch.h"

namespace kbench {
namespace {

void check_options_together(const Options& options) {
  const bool on_slurm = options.slurm_shards > 0;
  if (!on_slurm && !options.sbatch_options.empty()) throw InputError("--sbatch needs --slurm N");
  if (on_slurm && options.output.empty()) {
    throw InputError("--slurm needs --output DIR, a folder that the nodes share with this machine");
  }
  if (on_slurm && (options.watch || options.shard.count > 1 || !options.remote_host.empty())) {
    throw InputError("--slurm cannot be used with --remote, --shard or --watch");
  }
  if (options.remote_host.empty() && options.remote_kbench != Options{}.remote_kbench) {
    throw InputError("--remote-kbench needs --remote HOST");
  }
  if (options.resume && options.output.empty()) throw InputError("--resume needs --output DIR");
}

// `jobs` holds those that are under way.
Outcome judge_until_done(Options& options, const SweepListener& listener, std::vector<Job>& jobs) {
  check_options_together(options);
  if (!options.tuned_file.empty()) options.tuned = true;
  if (!options.output.empty()) {
    options.settings.seed = seed_for_folder(ResultFolder(options.output), options.settings.seed,
                                            options.given.contains("seed"));
  }
  LocalRun local(options, listener);
  while (true) {
    jobs = make_jobs(options.paths, options.kernels, options.settings, listener.on_news);
    std::optional<Watch> watch;
    if (options.watch) watch.emplace(jobs, options.kernels);
    import_tasks_of(jobs, options.shard, listener.session.on_progress);
    Run run = blank_run(options);
    const bool complete = options.slurm_shards > 0 ? judge_on_slurm(options, jobs, run, listener)
                                                   : local.judge(jobs, run);
    listener.on_summary(run);
    if (interrupt_signal() != 0)
      listener.on_problem("interrupted; what was not finished is not_run");
    jobs.clear();
    listener.on_record(run);

    if (watch && interrupt_signal() == 0) listener.on_news("Watching for changes; Ctrl-C ends.");
    if (!watch || !watch->await_change()) {
      return complete ? worst_outcome(run.results) : Outcome::not_judged;
    }
    options.resume = !options.output.empty();
  }
}

}  // namespace

Run blank_run(const Options& options) {
  return {.seed = options.settings.seed, .versions = {{"kbench", kbench_version()}}};
}

Outcome run_sweep(Options options, const SweepListener& listener) {
  std::vector<Job> jobs;
  try {
    return judge_until_done(options, listener, jobs);
  } catch (const InputError&) {
    listener.on_record(blank_run(options));
    throw;
  } catch (const MachineError& error) {
    Run run = blank_run(options);
    for (const Job& job : jobs_of_shard(jobs, options.shard)) {
      run.results.push_back(blank_result(job, options.device));
      // An interrupt during the imports also keeps the device from opening.
      const bool interrupted = interrupt_signal() != 0;
      set_verdict(run.results.back(), interrupted ? Status::not_run : Status::machine_error,
                  interrupted ? "interrupted" : "device_failed", error.what());
    }
    if (!jobs.empty()) listener.on_record(run);
    throw;
  }
}

}  // namespace kbench
