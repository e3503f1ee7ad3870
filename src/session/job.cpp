#include "kbench/session/job.h"

#include <set>

#include "kbench/results/task_ids.h"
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

TaskOrigin origin_at(const std::string& id, const std::filesystem::path& folder) {
  return {id, (std::filesystem::absolute(folder / ".").lexically_normal()).parent_path()};
}

TaskEntry load_task_entry(const std::filesystem::path& config_path) {
  TaskEntry entry{.id = task_id(config_path), .config_path = config_path};
  entry.origin = origin_at(entry.id, config_path.parent_path());
  FileSource files;
  try {
    entry.task = load_task(config_path, files);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  entry.files = files.copies();
  return entry;
}

TaskEntry problem_entry(const std::filesystem::path& file) {
  TaskEntry entry{.id = problem_id(file), .config_path = file / kTaskConfigName, .problem = file};
  entry.origin = origin_at(entry.id, problem_folder(file));
  return entry;
}

void give_distinct_ids(std::vector<TaskEntry>& entries) {
  std::vector<NamedTask> names;
  names.reserve(entries.size());
  for (const TaskEntry& entry : entries) {
    names.push_back({entry.id, entry.origin.folder, entry.task ? entry.task->sha256 : ""});
  }
  make_ids_distinct(names);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i].id = names[i].id;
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
        if (is_new(file)) entries.push_back(problem_entry(file));
      }
      if (!problems.empty()) continue;
      for (const std::filesystem::path& config : find_tasks({path})) {
        if (is_new(config)) entries.push_back(load_task_entry(config));
      }
    } catch (const InputError& error) {
      entries.push_back({.id = path, .error = error.what()});
    }
  }
  give_distinct_ids(entries);
  return entries;
}

}  // namespace

std::vector<TaskEntry> load_task_entries(const std::vector<std::string>& paths) {
  return entries_at(paths, false);
}

std::vector<TaskEntry> tasks_to_list(std::vector<std::string> paths) {
  for (const std::filesystem::path& root : task_roots()) {
    if (paths.empty() && !tasks_at(root).empty()) paths.push_back(root);
  }
  if (paths.empty())
    throw InputError("PATH is required, since KBENCH_TASKS and ./tasks hold no task");
  return load_task_entries(paths);
}

TaskListing listing_of(const TaskEntry& entry) {
  TaskListing listing = entry.task ? listing_of(*entry.task) : TaskListing{.error = entry.error};
  listing.task = entry.id;
  return listing;
}

FileSnapshot Job::snapshot() const {
  FileSnapshot known{.is_foreign = files_are_foreign};
  for (const auto& [path, copy] : files) known.copies.emplace(path, *copy);
  return known;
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
      candidates = kernels.empty() ? own_candidates(*entry)
                                   : finder.find(entry->id, entry->config_path, entry->origin.id);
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
