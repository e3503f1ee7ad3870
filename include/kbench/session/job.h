#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kbench/core/file_source.h"
#include "kbench/runner/settings.h"
#include "kbench/task/task.h"

namespace kbench {

// A task as it was found. A broken one is still a task, whose every kernel gets a task_error.
struct TaskEntry {
  std::string id;
  std::filesystem::path config_path;
  std::optional<Task> task;
  std::string error;
};

TaskEntry load_task_entry(const std::filesystem::path& config_path);
// Each task that the paths name, once. A path that names none is a broken task.
std::vector<TaskEntry> load_task_entries(const std::vector<std::string>& paths);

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
// `kernels` does not exist.
std::vector<Job> make_jobs(const std::vector<std::string>& task_paths,
                           const std::vector<std::string>& kernels, const Settings& settings);

}  // namespace kbench
