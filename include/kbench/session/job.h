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
  std::string id;  // Unique in its run. The origin's id, which seeds the inputs, may be shorter.
  std::filesystem::path config_path;
  std::optional<Task> task;
  std::string error;

  // A PyTorch problem has neither a task nor an error until it is imported. Its config and its
  // reference are then in `files` alone, under paths below the problem's own.
  std::filesystem::path problem;
  FileCopies files;                   // As they were when it was loaded.
  std::vector<std::string> warnings;  // Of the import.
  TaskOrigin origin;
  bool blames_machine = false;  // The error says why this machine could not import it.

  [[nodiscard]] bool awaits_import() const { return !task && error.empty(); }
};

// Each task that the paths name, once. A path that names none is a broken task.
std::vector<TaskEntry> load_task_entries(const std::vector<std::string>& paths);

// With no paths, the tasks of the first root that has any.
std::vector<TaskEntry> tasks_to_list(std::vector<std::string> paths);

TaskListing listing_of(const TaskEntry& entry);

// One kernel for one task.
struct Job {
  std::shared_ptr<const TaskEntry> entry;
  std::shared_ptr<const Settings> settings;
  std::string kernel;                      // Empty where there is no candidate.
  std::optional<std::string> kernel_text;  // In place of the file's.
  // Each path that reading the kernel looked at, if pin_files() has. Jobs share what is the same.
  std::map<std::string, std::shared_ptr<const FileCopy>> files;
  bool files_are_foreign = false;

  [[nodiscard]] FileSnapshot snapshot() const;
};

// Each task's candidates among `kernels`, or else its own kernel. Throws InputError if one of
// `kernels` does not exist. A path may also hold problems, whose jobs need import_tasks_of().
std::vector<Job> make_jobs(const std::vector<std::string>& task_paths,
                           const std::vector<std::string>& kernels, const Settings& settings,
                           const std::function<void(const std::string&)>& on_passed_over = {});

}  // namespace kbench
