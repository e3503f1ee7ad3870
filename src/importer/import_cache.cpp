#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "import_pool.h"
#include "kbench/compiler/disk_cache.h"
#include "kbench/core/files.h"
#include "kbench/core/hash.h"
#include "kbench/core/limits.h"
#include "kbench/judge/rules.h"
#include "kbench/session/session.h"

namespace kbench {

std::vector<std::string_view> import_helper_file_names();
std::string_view import_helper_file(std::string_view name);

namespace {

namespace fs = std::filesystem;

std::string importer_hash() {
  std::string text = fmt::format("{} {}", kbench_version(), kRulesVersion);
  for (const std::string_view name : import_helper_file_names())
    text += sha256(import_helper_file(name));
  return sha256(text);
}

// Throws InputError for a problem that cannot be read.
std::string import_key(const fs::path& problem, const Settings& settings) {
  static const std::string importer = importer_hash();
  std::string text = fmt::format("import {} {} {} {}", importer, settings.train,
                                 settings.source_inputs, sha256(settings.python));
  if (form_of_problem(problem) != ProblemForm::module) text += sha256(problem_id(problem));
  for (const fs::path& file : files_of_problem(problem))
    text += sha256(file.filename().string() + '\0' + read_bytes(file, limits::kSourceBytes));
  return sha256(text);
}

// A file that was saved during its import would leave another text's task under this key.
bool is_unchanged(const ImportOrder& order, const std::string& key) try {
  return import_key(order.source.file, order.options.settings) == key;
} catch (const InputError&) {
  return false;
}

// Whether another try would end the same way. The other causes may lie in the machine.
bool is_lasting(const ImportOutcome& outcome) {
  static const std::set<std::string> reasons{
      "data_dependent", "random",     "stateful",    "syntax_error", "too_long",
      "not_a_problem",  "bad_inputs", "unsupported", "not_finite",   "too_large"};
  return outcome.kind != ImportOutcome::Kind::failed || reasons.contains(outcome.reason);
}

TaskEntry with_error(TaskEntry entry, const std::string& cause) {
  entry.error = cause;
  return entry;
}

TaskEntry imported_entry(TaskEntry entry, const ImportOutcome& outcome) try {
  if (outcome.kind == ImportOutcome::Kind::failed) {
    const bool names_option = outcome.reason == "timeout" || outcome.reason == "out_of_memory";
    throw InputError(outcome.message + (names_option ? ", as an option of `kbench import`" : ""));
  }
  const std::string reference = entry.problem / "reference.py";
  entry.files[entry.config_path] = {true, true, entry.config_path, outcome.config};
  entry.files[reference] = {true, true, reference, outcome.reference};
  FileSource files(entry.files);
  entry.task = load_task(entry.config_path, files);
  entry.task->id = entry.origin.id;
  entry.warnings = outcome.warnings;
  if (outcome.kind == ImportOutcome::Kind::weak)
    entry.warnings.push_back("the task is weak: " + outcome.message);
  return entry;
} catch (const InputError& error) {
  return with_error(std::move(entry), error.what());
}

// The jobs that one import serves.
class WaitingJobs {
 public:
  explicit WaitingJobs(std::vector<Job*> jobs) : jobs_(std::move(jobs)) {}

  [[nodiscard]] const Job& first() const { return *jobs_.front(); }
  void add(const WaitingJobs& others) {
    jobs_.insert(jobs_.end(), others.jobs_.begin(), others.jobs_.end());
  }

  void give(const std::string& packed) {
    replace_entries([&](const TaskEntry& entry) {
      return imported_entry(entry, unpack_outcome(packed, {entry.problem}));
    });
  }
  void refuse(const std::string& cause, bool blames_machine = false) {
    replace_entries([&](TaskEntry entry) {
      entry.blames_machine = blames_machine;
      return with_error(std::move(entry), cause);
    });
  }

 private:
  void replace_entries(const std::function<TaskEntry(const TaskEntry&)>& change) {
    std::map<std::shared_ptr<const TaskEntry>, std::shared_ptr<const TaskEntry>> changed;
    for (Job* job : std::exchange(jobs_, {})) {
      auto& entry = changed[job->entry];
      if (!entry) entry = std::make_shared<const TaskEntry>(change(*job->entry));
      job->entry = entry;
    }
  }

  std::vector<Job*> jobs_;
};

// In the jobs' order. A problem's jobs follow one another.
std::vector<WaitingJobs> jobs_by_problem(std::span<Job> jobs, const Shard& shard) {
  std::vector<WaitingJobs> groups;
  for (std::size_t place = 0; place < jobs.size(); ++place) {
    Job& job = jobs[place];
    const bool is_needed = !job.kernel.empty() || job.settings->baseline_only;
    if (job.entry->problem.empty() || !is_needed || !shard.holds(place)) continue;
    if (groups.empty() || groups.back().first().entry != job.entry) {
      groups.emplace_back(std::vector{&job});
    } else {
      groups.back().add(WaitingJobs({&job}));
    }
  }
  return groups;
}

}  // namespace

void import_tasks_of(std::span<Job> jobs, const Shard& shard,
                     const std::function<void(const std::string&)>& on_progress) {
  const std::optional<DiskCache> cache = DiskCache::of_user();
  std::map<std::string, WaitingJobs> waiting;
  std::vector<std::string> keys;
  std::vector<ImportOrder> orders;
  for (WaitingJobs& group : jobs_by_problem(jobs, shard)) {
    const fs::path problem = group.first().entry->problem;
    const Options options{.settings = *group.first().settings};
    try {
      const std::string key = import_key(problem, options.settings);
      if (const auto packed = cache ? cache->find(key) : std::nullopt) {
        group.give(*packed);
      } else if (const auto [same, is_new] = waiting.emplace(key, group); is_new) {
        keys.push_back(key);
        orders.push_back({{problem}, problem, options});
      } else {
        same->second.add(group);
      }
    } catch (const InputError& error) {
      group.refuse(error.what());
    }
  }
  if (orders.empty()) return;

  std::size_t finished = 0;
  const auto show_progress = [&] {
    on_progress(fmt::format("[{}/{}] importing", finished++, orders.size()));
  };
  show_progress();
  try {
    import_in_parallel(orders, [&](std::size_t order, const ImportOutcome& outcome) {
      const std::string packed = pack_outcome(outcome);
      if (cache && is_lasting(outcome) && is_unchanged(orders[order], keys[order]))
        cache->store(keys[order], packed);
      waiting.at(keys[order]).give(packed);
      show_progress();
    });
  } catch (const MachineError& error) {
    // A Python that is missing is for the command to name.
    const bool names_option = std::string_view(error.what()).find("--python") != std::string::npos;
    for (auto& group : waiting) group.second.refuse(error.what(), !names_option);
  }
}

}  // namespace kbench
