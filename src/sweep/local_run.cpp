#include "local_run.h"

#include <fmt/format.h>

#include "kbench/sweep/remote.h"
#include "kbench/tune/tuner.h"
#include "shard_store.h"

namespace kbench {
namespace {

// Puts the stored results that still hold into the run, and gives the places of the others.
std::vector<std::size_t> keep_finished(const std::optional<ShardStore>& store,
                                       const std::vector<Job>& jobs, Run& run,
                                       const SweepListener& listener) {
  std::vector<std::size_t> places;
  for (std::size_t job = 0; job < run.results.size(); ++job) {
    std::optional<Run> stored;
    try {
      if (store) stored = store->finished(job);
    } catch (const InputError& error) {
      listener.on_problem(std::string(error.what()) + "; it is judged again");
    }
    if (stored) {
      run.results[job] = adopt_result(std::move(stored->results.front()), jobs[job]);
      run.versions.merge(stored->versions);
    } else {
      places.push_back(job);
    }
  }
  return places;
}

std::string resuming_text(const ShardStore& store, std::size_t total, std::size_t left) {
  std::string text =
      fmt::format("Resuming: {} results are kept, and {} are left to judge.", total - left, left);
  if (store.changed() > 0) {
    text += fmt::format(
        "\nFor {}, the kernel, task, settings or judge's rules changed: the result is replaced.",
        store.changed());
  }
  if (store.dropped() > 0) {
    text += fmt::format("\n{} of the folder's kernels are not in this run: reports leave them out.",
                        store.dropped());
  }
  return text;
}

}  // namespace

bool LocalRun::judge(std::vector<Job> all_jobs, Run& run) {
  if (!session_) {
    session_ = options_.remote_host.empty() ? std::make_unique<Session>(options_.device)
                                            : connect_to_remote(options_);
  }
  run.device = record_of(session_->device());
  std::vector<std::string> untuned;  // Why, for each job of this shard.
  if (options_.tuned) {
    const auto reasons = apply_tuned_choices(all_jobs, run.device, options_.tuned_file);
    for (std::size_t job = 0; job < reasons.size(); ++job) {
      if (options_.shard.holds(job)) untuned.push_back(reasons[job]);
    }
  }
  std::optional<ShardStore> store;
  if (!options_.output.empty()) {
    store.emplace(ResultFolder(options_.output), all_jobs, options_.shard, run.device,
                  options_.resume);
  }
  listener_.on_device(run);

  const std::vector<Job> own_jobs = jobs_of_shard(all_jobs, options_.shard);
  run.results.resize(own_jobs.size());
  const std::vector<std::size_t> places = keep_finished(store, own_jobs, run, listener_);
  std::vector<Job> jobs;
  jobs.reserve(places.size());
  for (const std::size_t place : places) jobs.push_back(own_jobs[place]);
  if (options_.resume) listener_.on_news(resuming_text(*store, own_jobs.size(), jobs.size()));

  bool all_saved = true;
  Listener saving = listener_.session;
  saving.on_result = [&](std::size_t job, Result& result, std::span<const CodeObject>) {
    for (const auto& [tool, version] : session_->versions()) run.versions[tool] = version;
    if (options_.tuned && !untuned[places[job]].empty()) {
      result.warnings.push_back(untuned[places[job]]);
    }
    try {
      if (store) store->save(places[job], result, run);
    } catch (const MachineError& error) {
      if (std::exchange(all_saved, false)) listener_.on_problem(error.what());
    }
  };
  std::vector<Result> results =
      collect_results(*session_, jobs, saving, [&](std::size_t, const Result& result) {
        if (result.status != Status::not_run) listener_.on_result(result, run);
      });
  for (std::size_t job = 0; job < jobs.size(); ++job)
    run.results[places[job]] = std::move(results[job]);
  return all_saved;
}

}  // namespace kbench
