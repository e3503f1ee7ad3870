#include "kbench/task/discovery.h"

#include <algorithm>
#include <set>

#include "folders.h"
#include "kbench/core/error.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

using folders::is_folder;
using folders::is_present;

fs::path real_path(const fs::path& folder) {
  std::error_code error;
  const fs::path real = fs::canonical(folder / ".", error);
  return error ? folder : real;
}

// Links wait until the real folders are done, so that a second name does not change a task's id.
std::vector<fs::path> configs_below(const fs::path& root) {
  std::vector<fs::path> configs;
  std::set<fs::path> visited;
  std::set<std::pair<bool, fs::path>> pending{{false, root}};
  while (!pending.empty()) {
    const auto [through_link, folder] = pending.extract(pending.begin()).value();
    if (!visited.insert(real_path(folder)).second) continue;
    if (is_present(folder / kTaskConfigName) && !is_folder(folder / kTaskConfigName)) {
      configs.push_back(folder / kTaskConfigName);
      continue;
    }
    for (const fs::path& entry : folders::visible_entries(folder)) {
      std::error_code ignored;
      if (is_folder(entry)) pending.emplace(through_link || fs::is_symlink(entry, ignored), entry);
    }
  }
  std::sort(configs.begin(), configs.end());
  return configs;
}

std::vector<fs::path> configs_named_by(const std::string& path) {
  if (!path.empty() && !is_present(path)) {
    throw InputError({path}, "no such file or folder, and no task's id; `kbench list` shows those");
  }
  folders::require_present(path);
  std::vector<fs::path> configs = tasks_at(path);
  if (!configs.empty()) return configs;
  if (is_folder(path)) throw InputError({path}, "no task here: no folder holds a config.yaml");
  throw InputError({path}, "this is not a task; name a task's folder or its config.yaml");
}

}  // namespace

std::vector<fs::path> tasks_at(const fs::path& path) {
  if (is_folder(path)) return configs_below(path);
  if (path.filename() == kTaskConfigName && is_present(path)) return {path};
  return {};
}

std::vector<std::filesystem::path> find_tasks(const std::vector<std::string>& paths) {
  std::vector<fs::path> tasks;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    for (const fs::path& config : configs_named_by(resolve_task_id(path))) {
      if (seen.insert(real_path(config.parent_path())).second) tasks.push_back(config);
    }
  }
  return tasks;
}

std::string task_id(const std::filesystem::path& config_path) {
  const fs::path folder = fs::absolute(config_path).lexically_normal().parent_path();
  const std::optional<fs::path> root = users_task_root();
  for (fs::path above = folder.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    std::error_code ignored;
    if (above.filename() == "tasks" || (root && fs::equivalent(above, *root, ignored))) {
      return folder.lexically_relative(above);
    }
  }
  return folder.filename();
}

}  // namespace kbench
