#include "kbench/validate/validate.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/results/baseline.h"
#include "kbench/session/job_files.h"
#include "kbench/task/candidates.h"

namespace kbench {
namespace {

// Empty if there is none. A kernel.cu or kernel.py counts only where the config names it.
std::string kernel_to_validate(const TaskEntry& entry) {
  if (!entry.task) return "";
  const std::filesystem::path found = own_kernel(entry.task->kernel_path);
  const std::filesystem::path kernel =
      has_extension(found, ".hip") ? found : entry.task->kernel_path;
  std::error_code ignored;
  return std::filesystem::exists(kernel, ignored) ? kernel : "";
}

// For each of the task's types: an audit of the task, and a verdict on its own kernel if it has
// one.
std::vector<Job> validation_jobs(const std::shared_ptr<const TaskEntry>& entry, Settings settings) {
  std::vector<Job> jobs;
  settings.allow_skips = true;  // As long as the kernel runs some cases.
  for (const DType dtype : entry->task ? entry->task->dtypes : std::vector{DType::fp32}) {
    settings.dtype = dtype;
    Settings audit = settings;
    audit.audit = audit.baseline_only = true;
    jobs.push_back({entry, std::make_shared<const Settings>(audit)});
    if (const std::string kernel = kernel_to_validate(*entry); !kernel.empty()) {
      jobs.push_back({entry, std::make_shared<const Settings>(settings), kernel});
    }
  }
  return jobs;
}

// The first failure stands for the task.
void add_finding(Result& task, const Result& part) {
  const auto warn = [&task](const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (warning.starts_with(kSlowAttentionWarning)) continue;  // No fault of the task's.
      if (std::count(task.warnings.begin(), task.warnings.end(), warning) > 0) continue;
      task.warnings.push_back(warning);
    }
  };
  warn(part.warnings);
  for (const CaseResult& one : part.cases) warn(one.warnings);
  if (task.status != Status::passed || passed(part)) return;
  // A task whose own kernel fails is at fault itself.
  const bool unjudged = outcome_of(part) == Outcome::not_judged;
  task.status = unjudged ? part.status : Status::task_error;
  task.reason = part.reason;
  task.dtype = part.dtype;
  task.kernel = part.kernel;
  task.diagnostics = part.diagnostics;
  task.message = unjudged ? part.message
                          : fmt::format("the task's own kernel gets `{}`: {}",
                                        to_string(part.status), part.message);
}

}  // namespace

std::vector<Result> validate_tasks(const Options& options, const Listener& listener,
                                   const ResultSink& in_order) {
  std::vector<Job> jobs;
  for (TaskEntry& loaded : load_task_entries(options.paths)) {
    const auto more =
        validation_jobs(std::make_shared<const TaskEntry>(std::move(loaded)), options.settings);
    jobs.insert(jobs.end(), more.begin(), more.end());
  }

  pin_files(jobs);
  claim_inputs(options, jobs).writes(options.json, "--json");

  std::vector<Result> tasks;
  Session session(options.device);
  const StoredSettings settings =
      stored_settings({.settings = options.settings, .device = session.device().again});
  collect_results(session, jobs, listener, [&](std::size_t job, const Result& part) {
    if (job == 0 || jobs[job - 1].entry != jobs[job].entry) {
      tasks.push_back({.task = part.task,
                       .status = Status::passed,
                       .settings = settings,
                       .task_sha256 = part.task_sha256,
                       .task_origin = part.task_origin});
    }
    add_finding(tasks.back(), part);
    const bool last = job + 1 == jobs.size() || jobs[job + 1].entry != jobs[job].entry;
    if (last && part.status != Status::not_run) in_order(tasks.size() - 1, tasks.back());
  });
  return tasks;
}

}  // namespace kbench
