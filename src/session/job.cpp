#include "kbench/runner/job.h"

#include <set>

#include "kbench/task/discovery.h"

namespace kbench {
namespace {

std::vector<std::string> candidates_of(const TaskEntry& entry,
                                       const std::vector<std::string>& kernels, bool only_task) {
  if (!kernels.empty()) return find_candidates(kernels, entry.id, only_task);
  if (entry.config_path.empty()) return {};
  return {entry.task ? entry.task->kernel_path : entry.config_path.parent_path() / "kernel.hip"};
}

}  // namespace

TaskEntry load_task_entry(const std::filesystem::path& config_path) {
  TaskEntry entry{.id = task_id(config_path), .config_path = config_path};
  try {
    entry.task = load_task(config_path);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  return entry;
}

std::vector<TaskEntry> load_task_entries(const std::vector<std::string>& paths) {
  std::vector<TaskEntry> entries;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    try {
      for (const std::filesystem::path& config : find_tasks({path})) {
        std::error_code ignored;
        if (!seen.insert(std::filesystem::weakly_canonical(config, ignored)).second) continue;
        entries.push_back(load_task_entry(config));
      }
    } catch (const InputError& error) {
      entries.push_back({.id = path, .error = error.what()});
    }
  }
  return entries;
}

std::vector<Job> make_jobs(const std::vector<std::string>& task_paths,
                           const std::vector<std::string>& kernels, const Settings& settings) {
  const auto shared_settings = std::make_shared<const Settings>(settings);
  std::vector<TaskEntry> entries = load_task_entries(task_paths);
  std::vector<Job> jobs;
  for (TaskEntry& loaded : entries) {
    const auto entry = std::make_shared<const TaskEntry>(std::move(loaded));
    std::vector<std::string> candidates;
    if (!settings.baseline_only) candidates = candidates_of(*entry, kernels, entries.size() == 1);
    if (candidates.empty()) candidates.emplace_back();
    for (std::string& kernel : candidates)
      jobs.push_back({entry, shared_settings, std::move(kernel)});
  }
  return jobs;
}

}  // namespace kbench
