#include "kbench/session/job.h"

#include <set>

#include "kbench/task/candidates.h"
#include "kbench/task/discovery.h"
#include "kbench/task/problems.h"

namespace kbench {
namespace {

std::vector<std::string> own_candidates(const TaskEntry& entry) {
  if (entry.config_path.empty()) return {};
  if (!entry.problem.empty()) return {kernel_of_problem(entry.problem).value_or("")};
  return {own_kernel(entry.task ? entry.task->kernel_path
                                : entry.config_path.parent_path() / "kernel.hip")};
}

std::vector<TaskEntry> entries_at(const std::vector<std::string>& paths, bool with_problems) {
  std::vector<TaskEntry> entries;
  std::set<std::filesystem::path> seen;
  const auto is_new = [&seen](const std::filesystem::path& file) {
    std::error_code ignored;
    return seen.insert(std::filesystem::weakly_canonical(file, ignored)).second;
  };
  for (const std::string& path : paths) {
    try {
      const auto problems =
          with_problems ? problems_at(path) : std::vector<std::filesystem::path>{};
      for (const std::filesystem::path& file : problems) {
        if (!is_new(file)) continue;
        entries.push_back(
            {.id = problem_id(file), .config_path = file / kTaskConfigName, .problem = file});
      }
      if (!problems.empty()) continue;
      for (const std::filesystem::path& config : find_tasks({path})) {
        if (is_new(config)) entries.push_back(load_task_entry(config));
      }
    } catch (const InputError& error) {
      entries.push_back({.id = path, .error = error.what()});
    }
  }
  return entries;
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
  return entries_at(paths, false);
}

std::vector<TaskListing> list_tasks(std::vector<std::string> paths) {
  for (const std::filesystem::path& root : task_roots()) {
    if (paths.empty() && !tasks_at(root).empty()) paths.push_back(root);
  }
  if (paths.empty())
    throw InputError("PATH is required, since KBENCH_TASKS and ./tasks hold no task");
  std::vector<TaskListing> listings;
  for (const TaskEntry& entry : load_task_entries(paths)) {
    listings.push_back(entry.task ? listing_of(*entry.task) : TaskListing{entry.id, entry.error});
  }
  return listings;
}

std::vector<Job> make_jobs(const std::vector<std::string>& task_paths,
                           const std::vector<std::string>& kernels, const Settings& settings,
                           const std::function<void(const std::string&)>& on_passed_over) {
  const auto shared_settings = std::make_shared<const Settings>(settings);
  std::vector<TaskEntry> entries = entries_at(task_paths, true);
  CandidateFinder finder(settings.baseline_only ? std::vector<std::string>{} : kernels,
                         entries.size() == 1);
  std::vector<Job> jobs;
  for (TaskEntry& loaded : entries) {
    const auto entry = std::make_shared<const TaskEntry>(std::move(loaded));
    std::vector<std::string> candidates;
    if (!settings.baseline_only) {
      candidates =
          kernels.empty() ? own_candidates(*entry) : finder.find(entry->id, entry->config_path);
    }
    if (candidates.empty()) candidates.emplace_back();
    for (std::string& kernel : candidates)
      jobs.push_back({entry, shared_settings, std::move(kernel)});
  }
  if (const std::string note = finder.passed_over(); on_passed_over && !note.empty())
    on_passed_over(note);
  return jobs;
}

}  // namespace kbench
