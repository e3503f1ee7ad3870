#include "watch.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <thread>

#include "kbench/core/files.h"
#include "kbench/core/limits.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/process/interrupt.h"
#include "kbench/task/candidates.h"
#include "kbench/task/problems.h"

namespace kbench {
namespace {

// Polling also works on network file systems, and with editors that save by renaming.
constexpr std::chrono::milliseconds kWatchInterval{50};

// A folder's own time would also change with an editor's swap files.
std::string stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "";
  if (!S_ISDIR(status.st_mode)) {
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
  }
  std::size_t candidates = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(path, error), end;
       !error && entry != end; entry.increment(error)) {
    if (has_candidate_extension(entry->path())) ++candidates;
  }
  return std::to_string(candidates);
}

std::vector<std::filesystem::path> includes_of(const Job& job) {
  try {
    return parse_kernel_file(read_bytes(job.kernel, limits::kSourceBytes), job.kernel,
                             job.settings->include_folders)
        .includes;
  } catch (const InputError& error) {
    return {error.where().file};  // What must be mended first.
  }
}

}  // namespace

Watch::Watch(const std::vector<Job>& jobs, const std::vector<std::string>& kernels)
    : named_(kernels.begin(), kernels.end()) {
  for (const std::string& path : kernels) add(path);
  for (const Job& job : jobs) {
    const TaskEntry& entry = *job.entry;
    add(entry.config_path);
    add(entry.task ? entry.task->reference_path : entry.config_path.parent_path() / "reference.py");
    if (!entry.problem.empty() && !stamps_.contains(entry.problem)) {
      for (const std::filesystem::path& file : files_of_problem(entry.problem)) add(file);
    }
    add(job.kernel);
    for (const std::filesystem::path& include : includes_of(job)) add(include);
  }
}

void Watch::add(const std::string& path) {
  if (!stamps_.contains(path)) stamps_[path] = stamp_of(path);
}

Watch::Stamps Watch::stamps_now() const {
  Stamps now = stamps_;
  for (auto& entry : now) entry.second = stamp_of(entry.first);
  return now;
}

bool Watch::await_change() const {
  for (Stamps before = stamps_; interrupt_signal() == 0;) {
    std::this_thread::sleep_for(kWatchInterval);
    Stamps now = stamps_now();
    // An editor that saves by renaming leaves no file for a moment.
    const bool all_there = std::all_of(now.begin(), now.end(), [this](const auto& entry) {
      return !entry.second.empty() || stamps_.at(entry.first).empty() ||
             !named_.contains(entry.first);
    });
    if (now != stamps_ && now == before && all_there) return true;
    before = std::move(now);
  }
  return false;
}

}  // namespace kbench
