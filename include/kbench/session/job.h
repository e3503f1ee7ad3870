#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kbench/core/file_source.h"
#include "kbench/session/settings.h"
#include "kbench/task/listing.h"

namespace kbench {

// A task as it was found. A broken one is still a task, whose every kernel gets a task_error.
struct TaskEntry {
  std::string id;
  std::filesystem::path config_path;
  std::optional<Task> task;
  std::string error;

  // A PyTorch problem has neither a task nor an error until it is imported. Its config and its
  // reference are then in `files` alone, under paths below the problem's own.
  std::filesystem::path problem;
  FileCopies files;
  std::vector<std::string> warnings;  // Of the import.
  bool blames_machine = false;        // The error says why this machine could not import it.

  [[nodiscard]] bool awaits_import() const { return !task && error.empty(); }
};

TaskEntry load_task_entry(const std::filesystem::path& config_path);
// Each task that the paths name, once. A path that names none is a broken task.
std::vector<TaskEntry> load_task_entries(const std::vector<std::string>& paths);

// With no paths, the tasks of the first root that has any.
std::vector<TaskListing> list_tasks(std::vector<std::string> paths);

// One kernel for one task.
struct Job {
  std::shared_ptr<const TaskEntry> entry;
  std::shared_ptr<const Settings> settings;
  std::string kernel;                      // Empty where there is no candidate.
  std::optional<std::string> kernel_text;  // In place of the file's.
  // If set, gives the kernel and its includes, as another machine read them.
  std::function<FileCopies()> sent_files;
};

// Each task's candidates among `kernels`, or else its own kernel. Throws InputError if one of
// `kernels` does not exist. A path may also hold problems, whose jobs need import_tasks_of().
std::vector<Job> make_jobs(const std::vector<std::string>& task_paths,
                           const std::vector<std::string>& kernels, const Settings& settings,
                           const std::function<void(const std::string&)>& on_passed_over = {});

}  // namespace kbench
