#include "slurm_run.h"

#include <fmt/format.h>

#include "forwarded_arguments.h"
#include "kbench/runner/flags.h"

namespace kbench {
namespace {

std::vector<std::string> shard_arguments(const RunOptions& options) {
  const Selection& selection = options.selection;
  std::vector<std::string> words = forwarded_arguments(selection.settings, options.device);
  for (const std::string& kernel : selection.kernels) append_flag(words, "--kernel", kernel);
  words.emplace_back("--");
  words.insert(words.end(), selection.paths.begin(), selection.paths.end());
  return words;
}

}  // namespace

void check_slurm_options(const RunOptions& options) {
  if (options.slurm.shards == 0) {
    if (!options.slurm.sbatch_options.empty()) throw InputError("--sbatch needs --slurm N");
  } else if (options.output.empty()) {
    throw InputError("--slurm needs --output DIR, a folder that the nodes share with this machine");
  } else if (options.watch || options.shard.count > 1 || !options.remote.host.empty()) {
    throw InputError("--slurm cannot be used with --remote, --shard or --watch");
  }
}

bool judge_on_slurm(const RunOptions& options, const std::vector<Job>& jobs, Run& run,
                    Console& console) {
  for (const Job& job : jobs) {
    run.results.push_back({.task = job.entry->id,
                           .kernel = job.kernel,
                           .reason = "interrupted",
                           .message = "the run was interrupted"});
  }
  std::size_t finished = 0;
  std::size_t kept = 0;
  bool sound = true;
  bool one_device = true;

  SlurmListener listener;
  listener.on_fault = [&](const std::string& cause) {
    sound = false;
    console.show_progress("");
    print_error(cause);
  };
  const auto show_progress = [&] {
    console.show_progress(fmt::format("[{}/{}] waiting for Slurm", finished, jobs.size()));
  };
  listener.on_news = [&](const std::string& news) {
    console.print(printable_lines(news) + "\n\n");
    show_progress();
  };
  listener.on_result = [&](std::size_t job, Run stored, bool was_kept) {
    if (finished++ == 0) {
      run.device = stored.device;
      console.print(format_run_header(run, console.style()));
    }
    if (!is_same_kind(run.device, stored.device) && std::exchange(one_device, false)) {
      listener.on_fault(fmt::format(
          "the results are from different devices, {} and {}; keep to one with --sbatch",
          run.device.name, stored.device.name));
    }
    run.versions.merge(stored.versions);
    run.results[job] = std::move(stored.results.front());
    run.results[job].kernel = jobs[job].kernel;  // As it is spelt this time.
    kept += was_kept ? 1 : 0;
    if (!was_kept) console.print(format_result(run.results[job], run, console.style()));
    show_progress();
  };
  listener.on_lost = [&](std::size_t job, const std::string& cause) {
    Result& result = run.results[job];
    result.status = Status::machine_error;
    result.reason = "device_failed";
    result.message = cause;
  };

  run_on_slurm(
      {options.slurm, ResultFolder(options.output), options.resume, shard_arguments(options)}, jobs,
      listener);
  if (options.resume) console.print(fmt::format("Resumed: {} results were kept.\n\n", kept));
  console.print(format_run_summary(run, console.style()));
  return sound;
}

}  // namespace kbench
