#include "shard_follower.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <map>
#include <thread>

#include "kbench/core/error.h"
#include "kbench/process/interrupt.h"
#include "kbench/results/verdict.h"
#include "kbench/tune/tuner.h"
#include "shard_store.h"
#include "slurm_array.h"
#include "slurm_files.h"

namespace kbench {
namespace {

constexpr int kMostFruitlessTries = 3;
constexpr std::chrono::milliseconds kFolderPause{250};
// All of a cluster's users share the controller, so it is asked less and less often.
constexpr std::chrono::seconds kLongestQueuePause{30};

class ShardFollower {
 public:
  ShardFollower(const Options& options, std::span<const Job> jobs, const SlurmListener& listener)
      : options_(options),
        jobs_(jobs),
        folder_(options.output),
        listener_(listener),
        files_(options),
        count_(static_cast<int>(std::min<std::size_t>(options.slurm_shards, jobs.size()))),
        script_(files_.script(count_)) {
    for (Manifest::Entry& entry : entries_of(jobs)) {
      open_[static_cast<int>(entry.position % count_)].awaited.push_back(std::move(entry));
    }
  }

  void run() {
    std::set<int> all;
    for (auto& [index, shard] : open_) {
      take_results(shard, Reading::at_start);
      all.insert(index);
    }
    if (interrupt_signal() == 0) submit(all);
    try {
      while (!open_.empty() && interrupt_signal() == 0) {
        std::this_thread::sleep_for(kFolderPause);
        look();
      }
    } catch (...) {
      cancel();
      throw;
    }
    cancel();
    for (auto& shard : open_) take_results(shard.second, Reading::all_verdicts);
  }

 private:
  struct OpenShard {
    std::list<Manifest::Entry> awaited;
    const SlurmArray* array = nullptr;
    std::size_t awaited_at_submission = 0;
    int fruitless_tries = 0;
  };

  // A stored result that is judged again, such as an error, stands only at its shard's end.
  enum class Reading { at_start, next_verdicts, all_verdicts, at_end };

  // Tuned values are among the settings, and depend on the device, which only a shard can tell.
  void expect_tuned_settings() {
    const std::vector<Manifest> started = sound_manifests(folder_, true);
    if (started.empty()) return;
    awaits_device_ = false;
    std::vector<Job> tuned(jobs_.begin(), jobs_.end());
    apply_tuned_choices(tuned, started.front().device, options_.tuned_file);
    for (auto& shard : open_) {
      for (Manifest::Entry& entry : shard.second.awaited) {
        entry.hashes.settings = settings_hash(*tuned[entry.position].settings);
      }
    }
  }

  // True if one of those taken is such an error.
  bool take_results(OpenShard& shard, Reading reading) {
    if (awaits_device_) expect_tuned_settings();
    bool took_error = false;
    for (auto entry = shard.awaited.begin(); entry != shard.awaited.end();) {
      std::optional<Run> stored;
      try {
        stored = folder_.result(*entry);
      } catch (const InputError& error) {
        if (reading == Reading::at_start) {
          listener_.on_news(fmt::format("{}; it is judged again", error.what()));
        }
      }
      if (!stored && reading == Reading::next_verdicts) break;
      const bool is_error = stored && outcome_of(stored->results[0]) == Outcome::not_judged;
      if (!stored || (!may_be_kept(stored->results[0]) && reading != Reading::at_end)) {
        ++entry;
        continue;
      }
      took_error |= is_error;
      listener_.on_result(entry->position, std::move(*stored), reading == Reading::at_start);
      entry = shard.awaited.erase(entry);
    }
    return took_error;
  }

  void submit(const std::set<int>& indices) {
    if (indices.empty()) return;
    const SlurmArray& array = arrays_.emplace_back(indices, files_.sbatch_options(), script_);
    for (const int index : indices) {
      OpenShard& shard = open_.at(index);
      shard.array = &array;
      shard.awaited_at_submission = shard.awaited.size();
    }
    listener_.on_news(fmt::format("Slurm job {} runs {} of {} shards; logs are in {}", array.id(),
                                  indices.size(), count_, files_.logs().string()));
    queue_pause_ = std::chrono::seconds(1);
  }

  [[nodiscard]] std::set<const SlurmArray*> open_arrays() const {
    std::set<const SlurmArray*> arrays;
    for (const auto& shard : open_) arrays.insert(shard.second.array);
    arrays.erase(nullptr);
    return arrays;
  }

  // What each array has in the queue. Nothing is learnt if it is too soon to ask, or Slurm is down.
  std::map<const SlurmArray*, std::set<int>> ask_queue() {
    std::map<const SlurmArray*, std::set<int>> queued;
    if (std::chrono::steady_clock::now() < asked_ + queue_pause_) return queued;
    try {
      for (const SlurmArray* array : open_arrays()) queued.emplace(array, array->queued());
      queue_answers_ = true;
    } catch (const MachineError& error) {
      if (std::exchange(queue_answers_, false) && interrupt_signal() == 0) {
        listener_.on_news(fmt::format("{}; still waiting for the shards", error.what()));
      }
    }
    asked_ = std::chrono::steady_clock::now();
    queue_pause_ = std::min(queue_pause_ + std::chrono::seconds(1), kLongestQueuePause);
    return queued;
  }

  void look() {
    // The queue first: a shard that has left it has written all that it ever will.
    const auto queued = ask_queue();
    files_.refresh();
    std::set<int> stopped;
    for (auto next = open_.begin(); next != open_.end();) {
      auto& [index, shard] = *next++;
      const auto listed = queued.find(shard.array);
      if (const std::optional<int> code = files_.exit_code(shard.array->id(), index)) {
        finish(index, *code, fmt::format("ended with exit code {}", *code));
      } else if (listed == queued.end() || listed->second.contains(index)) {
        take_results(shard, Reading::next_verdicts);
      } else if (deserves_another_try(shard)) {
        listener_.on_news(fmt::format("shard {}/{} was stopped, and resumes", index, count_));
        stopped.insert(index);
      } else {
        finish(index, 0, fmt::format("was stopped {} times without a result", kMostFruitlessTries));
      }
    }
    try {
      if (interrupt_signal() == 0) submit(stopped);
    } catch (const MachineError& error) {
      listener_.on_news(error.what());  // The other shards go on, and this counts as a try.
    }
  }

  bool deserves_another_try(OpenShard& shard) {
    take_results(shard, Reading::all_verdicts);
    const std::size_t before = std::exchange(shard.awaited_at_submission, shard.awaited.size());
    shard.fruitless_tries = shard.awaited.size() < before ? 0 : shard.fruitless_tries + 1;
    return shard.fruitless_tries < kMostFruitlessTries;
  }

  void finish(int index, int exit_code, const std::string& how) {
    files_.refresh();
    const bool explained = take_results(open_.at(index), Reading::at_end);
    const OpenShard shard = std::move(open_.extract(index).mapped());
    if (shard.awaited.empty() && (exit_code <= 1 || explained)) return;
    const std::string cause = fmt::format("shard {}/{} {}; {}", index, count_, how,
                                          files_.last_words(shard.array->id(), index));
    listener_.on_fault(cause);
    for (const Manifest::Entry& entry : shard.awaited) {
      listener_.on_lost(entry.position, "no result for the files as they were submitted: " + cause);
    }
  }

  void cancel() const {
    for (const SlurmArray* array : open_arrays()) {
      try {
        array->cancel();
        listener_.on_news(fmt::format("Slurm job {} is cancelled", array->id()));
      } catch (const MachineError& error) {
        listener_.on_fault(error.what());
      }
    }
  }

  const Options& options_;
  std::span<const Job> jobs_;
  ResultFolder folder_;
  const SlurmListener& listener_;
  SlurmFiles files_;
  int count_;
  std::string script_;
  std::map<int, OpenShard> open_;
  std::list<SlurmArray> arrays_;
  std::chrono::steady_clock::time_point asked_;
  std::chrono::seconds queue_pause_{};
  bool queue_answers_ = true;
  bool awaits_device_ = options_.tuned;
};

}  // namespace

void run_on_slurm(const Options& options, std::span<const Job> jobs,
                  const SlurmListener& listener) {
  ShardFollower(options, jobs, listener).run();
}

}  // namespace kbench
