#include "shard_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "kbench/core/hash.h"
#include "kbench/results/device_model.h"
#include "kbench/results/verdict.h"
#include "kbench/session/job_files.h"
#include "kbench/session/options.h"

namespace kbench {
namespace {

// A result keeps its name when other candidates and tasks come and go.
std::vector<std::string> result_names(std::span<const Job> jobs) {
  std::vector<std::string> names;
  names.reserve(jobs.size());
  std::map<std::string, int> uses;
  for (const Job& job : jobs) {
    const std::string kernel = std::filesystem::path(job.kernel).lexically_normal();
    const TaskEntry& entry = *job.entry;
    const std::string identity =
        (entry.origin.id.empty() ? entry.id : entry.origin.id) + '\0' + kernel + '\0';
    names.push_back(sha256(identity + std::to_string(uses[identity]++)).substr(0, 32));
  }
  return names;
}

Manifest make_manifest(std::span<const Job> jobs, const Shard& shard, const DeviceRecord& device) {
  Manifest manifest{.shard = shard, .device = device};
  const std::string settings = jobs.empty() ? "" : settings_hash(*jobs.front().settings);
  const std::vector<std::string> names = result_names(jobs);
  for (std::size_t position = 0; position < jobs.size(); ++position) {
    if (!shard.holds(position)) continue;
    const Job& job = jobs[position];
    const TaskEntry& entry = *job.entry;
    manifest.entries.push_back(
        {position,
         entry.id,
         job.kernel,
         names[position],
         {pinned_hash(job), entry.task ? entry.task->sha256 : sha256(entry.error),
          settings_hash(*job.settings)}});
  }
  manifest.sweep = sha256(fmt::format("{}{}", fmt::join(names, ""), settings));
  return manifest;
}

[[noreturn]] void refuse_folder(const ResultFolder& folder, const std::string& cause) {
  throw InputError({folder.path()}, cause + ", or choose another folder");
}

}  // namespace

std::vector<Manifest> sound_manifests(const ResultFolder& folder, bool resume) {
  std::vector<Manifest> manifests;
  for (const Shard& shard : folder.shards()) {
    try {
      manifests.push_back(folder.manifest(shard));
    } catch (const InputError&) {
      if (!resume) throw;
    }
  }
  return manifests;
}

std::uint64_t seed_for_folder(const ResultFolder& folder, std::uint64_t seed, bool seed_was_given) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(folder.path(), ignored)) {
    throw InputError({folder.path()}, "--output needs a folder, not a file");
  }
  const std::uint64_t stored = folder.settle_seed(seed);
  if (stored == seed || !seed_was_given) return stored;
  throw InputError(
      {folder.path()},
      fmt::format("the folder holds a run with seed {}; leave out --seed to go on with "
                  "it, or choose another folder",
                  stored));
}

DeviceRequest request_for_folder(const ResultFolder& folder, DeviceRequest request) {
  if (request.arch) return request;
  for (const Manifest& manifest : sound_manifests(folder, /*resume=*/true)) {
    const DeviceRecord& device = manifest.device;
    const bool has_its_waves = request.wave_size.value_or(device.wave_size) == device.wave_size;
    if (device.kind == "cpu" && has_its_waves) request.stored_arch = arch_option_of(device);
  }
  return request;
}

std::vector<Job> jobs_of_shard(std::span<const Job> jobs, const Shard& shard) {
  std::vector<Job> own;
  for (std::size_t position = 0; position < jobs.size(); ++position) {
    if (shard.holds(position)) own.push_back(jobs[position]);
  }
  return own;
}

std::vector<Manifest::Entry> entries_of(std::span<const Job> jobs) {
  return make_manifest(jobs, {}, {}).entries;
}

// The machine may do better this time, and a broken task costs nothing to look at again.
bool may_be_kept(const Result& stored) {
  return outcome_of(stored) != Outcome::not_judged && !used_unpinned_files(stored);
}

Result adopt_result(Result stored, const Job& job) {
  stored.task = job.entry->id;
  stored.task_origin = job.entry->origin;
  stored.kernel = job.kernel;
  return stored;
}

ShardStore::ShardStore(ResultFolder folder, std::span<const Job> jobs, const Shard& shard,
                       const DeviceRecord& device, bool resume)
    : folder_(std::move(folder)), manifest_(make_manifest(jobs, shard, device)) {
  const std::vector<Manifest> earlier = sound_manifests(folder_, resume);
  for (const Manifest& other : earlier) check_room_beside(other, resume);
  compare_with(earlier, jobs);
  folder_.save(manifest_);
  for (const Shard& other : folder_.shards()) {
    if (other.count != shard.count) folder_.forget(other);
  }
}

void ShardStore::check_room_beside(const Manifest& other, bool resume) const {
  const Shard& own = manifest_.shard;
  const bool overlaps = other.shard.count != own.count || other.shard.index == own.index;
  if (!resume && (overlaps || other.sweep != manifest_.sweep)) {
    refuse_folder(folder_, "the folder already holds a run; add --resume to go on with it");
  }
  if (overlaps && !is_same_kind(other.device, manifest_.device)) {
    const DeviceRecord& device = other.device;
    const std::string flags =
        device.kind == "cpu"
            ? fmt::format(" (--arch {} --wave-size {})", arch_option_of(device), device.wave_size)
            : "";
    refuse_folder(folder_, fmt::format("the folder holds a run on {}; use that device{}",
                                       describe_model(device), flags));
  }
}

void ShardStore::compare_with(const std::vector<Manifest>& earlier, std::span<const Job> jobs) {
  const std::vector<std::string> ordered_names = result_names(jobs);
  const std::set<std::string> names(ordered_names.begin(), ordered_names.end());
  std::map<std::string, const Hashes*> own;
  for (const Manifest::Entry& entry : manifest_.entries) own[entry.name] = &entry.hashes;

  bool is_same_run = false;
  const Manifest::Entry* stranger = nullptr;
  for (const Manifest& manifest : earlier) {
    for (const Manifest::Entry& entry : manifest.entries) {
      if (names.contains(entry.name)) {
        is_same_run = true;
        const auto now = own.find(entry.name);
        if (now != own.end() && *now->second != entry.hashes) ++changed_;
      } else if (!entry.kernel.empty()) {
        stranger = &entry;
        ++dropped_;
      }
    }
  }
  if (is_same_run || stranger == nullptr) return;
  refuse_folder(folder_, fmt::format("the folder holds a run of other kernels, such as {} for {}; "
                                     "name them as that run did",
                                     stranger->kernel, stranger->task));
}

std::optional<Run> ShardStore::finished(std::size_t job) const {
  std::optional<Run> run = folder_.result(manifest_.entries[job]);
  if (run && !is_same_kind(run->device, manifest_.device)) run.reset();
  if (run && !may_be_kept(run->results.front())) run.reset();
  return run;
}

void ShardStore::save(std::size_t job, const Result& result, const Run& run) const {
  if (result.status == Status::not_run) return;
  folder_.save(manifest_.entries[job], {run.seed, run.device, run.versions, {result}});
}

}  // namespace kbench
