#include <fmt/format.h>

#include <algorithm>

#include "collect.h"
#include "commands.h"
#include "kbench/report/json.h"
#include "options.h"

namespace kbench {
namespace {

struct ValidateOptions {
  Selection selection;
  DeviceRequest device{.kind = DeviceRequest::Kind::cpu};
  std::string json;
};

// For each of the task's types: an audit of the task, and a verdict on its own kernel if it has
// one.
std::vector<Job> validation_jobs(const std::shared_ptr<const TaskEntry>& entry, Settings settings) {
  std::vector<Job> jobs;
  for (const DType dtype : entry->task ? entry->task->dtypes : std::vector{DType::fp32}) {
    settings.dtype = dtype;
    Settings audit = settings;
    audit.audit = audit.baseline_only = true;
    jobs.push_back({entry, std::make_shared<const Settings>(audit)});
    std::error_code ignored;
    if (entry->task && std::filesystem::exists(entry->task->kernel_path, ignored)) {
      jobs.push_back({entry, std::make_shared<const Settings>(settings), entry->task->kernel_path});
    }
  }
  return jobs;
}

// The first failure stands for the task. A kernel may skip cases, as long as it runs some.
void add_finding(Result& task, const Result& part) {
  const auto warn = [&task](const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (std::count(task.warnings.begin(), task.warnings.end(), warning) > 0) continue;
      task.warnings.push_back(warning);
    }
  };
  warn(part.warnings);
  for (const CaseResult& one : part.cases) warn(one.warnings);
  if (task.status != Status::passed || outcome_of(part, true) == Outcome::success) return;
  // A task whose own kernel fails is at fault itself.
  const bool unjudged = outcome_of(part, true) == Outcome::not_judged;
  task.status = unjudged ? part.status : Status::task_error;
  task.reason = part.reason;
  task.dtype = part.dtype;
  task.kernel = part.kernel;
  task.diagnostics = part.diagnostics;
  task.message = unjudged ? part.message
                          : fmt::format("the task's own kernel gets `{}`: {}",
                                        to_string(part.status), part.message);
}

ExitCode validate_command(const ValidateOptions& options) {
  const Settings& settings = options.selection.settings;
  Console console(options.json);
  std::vector<Job> jobs;
  for (TaskEntry& loaded : load_task_entries(options.selection.paths)) {
    const auto more =
        validation_jobs(std::make_shared<const TaskEntry>(std::move(loaded)), settings);
    jobs.insert(jobs.end(), more.begin(), more.end());
  }

  std::vector<Result> tasks;
  Session session(options.device);
  collect_results(session, jobs, console, [&](std::size_t job, const Result& part) -> std::string {
    if (job == 0 || jobs[job - 1].entry != jobs[job].entry) {
      tasks.push_back({.task = part.task, .status = Status::passed});
    }
    add_finding(tasks.back(), part);
    const bool last = job + 1 == jobs.size() || jobs[job + 1].entry != jobs[job].entry;
    return last ? format_check(tasks.back(), console.style()) : "";
  });
  console.print(format_check_summary(tasks, console.style()));
  if (console.wants_json()) console.write_json(checks_json(tasks, {}));
  return exit_code_of(tasks, false);
}

}  // namespace

Action define_validate(CLI::App& command) {
  const auto options = std::make_shared<ValidateOptions>();
  Settings& settings = options->selection.settings;
  settings.seed = 1;  // Whether a task is valid should not change from run to run.
  add_paths_option(command, options->selection.paths);
  add_device_options(command, options->device);
  add_cases_option(command, settings);
  add_seed_option(command, settings.seed);
  add_timeout_option(command, settings);
  add_json_option(command, options->json);
  return [options] { return validate_command(*options); };
}

}  // namespace kbench
