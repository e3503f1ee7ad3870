#include "kbench/core/limits.h"
#include "kbench/kernel/kernel_file.h"
#include "protocol.h"

namespace kbench {
namespace {

// A fault in a file is left for the other end to find, at the same point, and report.
template <class Read>
void read_until_fault(Read read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  }
}

std::vector<std::string> copy_kernel_files(const Job& job, FileCopies& into) {
  FileSource files;
  read_until_fault([&] {
    parse_kernel_file(
        job.kernel_text ? *job.kernel_text : files.bytes(job.kernel, limits::kSourceBytes),
        job.kernel, job.settings->include_folders, files);
  });
  std::vector<std::string> paths;
  paths.reserve(files.copies().size());
  for (const auto& [path, copy] : files.copies()) {
    paths.push_back(path);
    if (FileCopy& kept = into[path]; !kept.bytes && kept.error.empty()) kept = copy;
  }
  return paths;
}

std::shared_ptr<const TaskEntry> entry_of_sent(const RemoteTask& sent, FileSource& files) {
  TaskEntry entry{.id = sent.id,
                  .config_path = sent.config_path,
                  .error = sent.error,
                  .warnings = sent.warnings,
                  .blames_machine = sent.blames_machine};
  try {
    if (sent.error.empty() && !sent.config_path.empty())
      entry.task = load_task(sent.config_path, files);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  // The id comes from the folders around the task, and seeds its inputs.
  if (entry.task) entry.task->id = sent.id;
  return std::make_shared<const TaskEntry>(std::move(entry));
}

}  // namespace

RemoteOrder order_of_jobs(std::span<const Job> jobs) {
  RemoteOrder order;
  FileSource task_files;
  const Job* last = nullptr;
  order.jobs.reserve(jobs.size());
  for (const Job& job : jobs) {
    const TaskEntry& entry = *job.entry;
    if (last == nullptr || last->entry != job.entry) {
      order.tasks.push_back({entry.id, entry.awaits_import() ? "" : entry.config_path,
                             entry.warnings, entry.error, entry.blames_machine});
      order.task_files.insert(entry.files.begin(), entry.files.end());
      if (entry.task && entry.problem.empty())
        read_until_fault([&] { load_task(entry.config_path, task_files); });
    }
    if (last == nullptr || last->settings != job.settings) order.settings.push_back(*job.settings);
    order.jobs.push_back({order.tasks.size() - 1, order.settings.size() - 1, job.kernel,
                          job.kernel_text, copy_kernel_files(job, order.kernel_files)});
    last = &job;
  }
  order.task_files.insert(task_files.copies().begin(), task_files.copies().end());
  return order;
}

std::vector<Job> jobs_of_order(const RemoteOrder& order) {
  FileSource task_files(order.task_files);
  std::vector<std::shared_ptr<const TaskEntry>> entries;
  entries.reserve(order.tasks.size());
  for (const RemoteTask& task : order.tasks) entries.push_back(entry_of_sent(task, task_files));

  std::vector<Job> jobs;
  jobs.reserve(order.jobs.size());
  for (const RemoteJob& sent : order.jobs) {
    jobs.push_back({entries.at(sent.task),
                    std::make_shared<const Settings>(order.settings.at(sent.settings)), sent.kernel,
                    sent.kernel_text, [&order, &sent] {
                      FileCopies own;
                      for (const std::string& path : sent.paths) {
                        own[path] = order.kernel_files.at(path);
                      }
                      return own;
                    }});
  }
  return jobs;
}

}  // namespace kbench
