#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kbench {

inline constexpr const char* kTaskConfigName = "config.yaml";

// The folder that KBENCH_TASKS names, if it is set.
std::optional<std::filesystem::path> users_task_root();
// Where ids are looked up, in order: KBENCH_TASKS, ./tasks, and the tasks that came with kbench.
std::vector<std::filesystem::path> task_roots();
// The path of an id such as "level1/gelu" or "level1". A real path, or an unknown id, is unchanged.
std::string resolve_task_id(const std::string& name);

// The config.yaml of each task that `paths` name: an id, a folder at or above it, or its config.
// In the order given, by name within one path, and each task once.
// Throws InputError for a path that is missing or holds no task.
std::vector<std::filesystem::path> find_tasks(const std::vector<std::string>& paths);

// Likewise for one path, which may hold none.
std::vector<std::filesystem::path> tasks_at(const std::filesystem::path& path);

// The task's path below the nearest folder that is `tasks` or KBENCH_TASKS, or else its own name.
std::string task_id(const std::filesystem::path& config_path);

}  // namespace kbench
