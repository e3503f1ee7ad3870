#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kbench/results/result_folder.h"
#include "kbench/session/job.h"

namespace kbench {

// The seed for a run into this folder: the folder's own if it has one, or else `seed`, which is
// then stored. Throws InputError if `seed` was given and the folder has another.
std::uint64_t seed_for_folder(const ResultFolder& folder, std::uint64_t seed, bool seed_was_given);

// The request, which takes the folder's route if it leads to the CPU device and names none.
DeviceRequest request_for_folder(const ResultFolder& folder, DeviceRequest request);

// The jobs that fall to one shard.
std::vector<Job> jobs_of_shard(std::span<const Job> jobs, const Shard& shard);

// Where each job's result is stored, and the hashes that it must have. The jobs must be pinned.
std::vector<Manifest::Entry> entries_of(std::span<const Job> jobs);

// When resuming, damaged ones are left out: they are written afresh, and each result speaks for
// itself.
std::vector<Manifest> sound_manifests(const ResultFolder& folder, bool resume);

// False for one that --resume judges again though its hashes hold.
bool may_be_kept(const Result& stored);

// A stored result that holds for this job, as the job names its task and its kernel.
Result adopt_result(Result stored, const Job& job);

// One shard's results in a folder. Jobs are numbered as jobs_of_shard() gives them.
class ShardStore {
 public:
  // Takes the jobs of all shards. Throws InputError rather than overwrite another run.
  ShardStore(ResultFolder folder, std::span<const Job> jobs, const Shard& shard,
             const DeviceRecord& device, bool resume);

  // The stored result, if the job need not be judged again. Throws InputError for a damaged one.
  [[nodiscard]] std::optional<Run> finished(std::size_t job) const;
  // `run` gives the seed, device and versions. Throws MachineError.
  void save(std::size_t job, const Result& result, const Run& run) const;

  // Of the folder's earlier jobs: those whose files or settings differ now, and those that are
  // gone.
  [[nodiscard]] std::size_t changed() const { return changed_; }
  [[nodiscard]] std::size_t dropped() const { return dropped_; }

 private:
  void check_room_beside(const Manifest& other, bool resume) const;
  void compare_with(const std::vector<Manifest>& earlier, std::span<const Job> jobs);

  ResultFolder folder_;
  Manifest manifest_;
  std::size_t changed_ = 0;
  std::size_t dropped_ = 0;
};

}  // namespace kbench
