#include "protocol.h"

namespace kbench {
namespace {

std::shared_ptr<const TaskEntry> entry_of_sent(const RemoteTask& sent) {
  TaskEntry entry{.id = sent.id,
                  .config_path = sent.config_path,
                  .error = sent.error,
                  .warnings = sent.warnings,
                  .origin = sent.origin,
                  .blames_machine = sent.blames_machine};
  try {
    FileSource files(sent.files);
    if (sent.error.empty() && !sent.config_path.empty())
      entry.task = load_task(sent.config_path, files);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  // The id comes from the folders around the task, and seeds its inputs.
  if (entry.task) entry.task->id = sent.origin.id;
  return std::make_shared<const TaskEntry>(std::move(entry));
}

}  // namespace

RemoteOrder order_of_jobs(std::span<const Job> jobs) {
  RemoteOrder order;
  std::map<const FileCopy*, std::size_t> places;
  const Job* last = nullptr;
  order.jobs.reserve(jobs.size());
  for (const Job& job : jobs) {
    const TaskEntry& entry = *job.entry;
    if (last == nullptr || last->entry != job.entry) {
      order.tasks.push_back({entry.id, entry.awaits_import() ? "" : entry.config_path,
                             entry.warnings, entry.error, entry.origin, entry.files,
                             entry.blames_machine});
    }
    if (last == nullptr || last->settings != job.settings) order.settings.push_back(*job.settings);
    order.jobs.push_back({order.tasks.size() - 1, order.settings.size() - 1, job.kernel});
    for (const auto& [path, copy] : job.files) {
      const auto [place, is_new] = places.emplace(copy.get(), places.size());
      if (is_new) order.kernel_files.push_back(*copy);
      order.jobs.back().files[path] = place->second;
    }
    last = &job;
  }
  return order;
}

std::vector<Job> jobs_of_order(const RemoteOrder& order) {
  std::vector<std::shared_ptr<const TaskEntry>> entries;
  entries.reserve(order.tasks.size());
  for (const RemoteTask& task : order.tasks) entries.push_back(entry_of_sent(task));
  std::vector<std::shared_ptr<const FileCopy>> copies;
  copies.reserve(order.kernel_files.size());
  for (const FileCopy& copy : order.kernel_files)
    copies.push_back(std::make_shared<FileCopy>(copy));
  std::vector<Job> jobs;
  jobs.reserve(order.jobs.size());
  for (const RemoteJob& sent : order.jobs) {
    jobs.push_back({.entry = entries.at(sent.task),
                    .settings = std::make_shared<const Settings>(order.settings.at(sent.settings)),
                    .kernel = sent.kernel,
                    .files_are_foreign = true});
    for (const auto& [path, place] : sent.files) jobs.back().files[path] = copies.at(place);
  }
  return jobs;
}

}  // namespace kbench
