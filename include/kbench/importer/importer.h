#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kbench/session/job.h"
#include "kbench/session/options.h"
#include "kbench/task/problems.h"

namespace kbench {

struct ImportOutcome {
  enum class Kind { imported, weak, failed };
  ImportSource source;
  Kind kind = Kind::failed;
  std::string reason;
  std::string message;
  std::vector<std::string> warnings;
  std::vector<std::string> proved_cases;
  double seconds = 0;
  std::string config, reference;  // The task's files.
};

// Converts, proves, validates and writes each problem, and reports them in order. Throws
// MachineError if there is no usable Python. An interrupt ends it early.
void import_problems(const std::vector<ImportSource>& sources, const Options& options,
                     const std::function<void(ImportOutcome)>& report);

// Gives a task, from the cache if it can, to each job of the shard that has a problem and something
// to judge. A problem that fails gives its jobs an error. An interrupt ends it early.
void import_tasks_of(std::span<Job> jobs, const Shard& shard,
                     const std::function<void(const std::string&)>& on_progress);

// What `import --json` writes.
std::string imports_json(const std::vector<ImportOutcome>& outcomes, std::size_t total,
                         const std::filesystem::path& output);

}  // namespace kbench
