#include "kbench/results/task_ids.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "kbench/core/ascii.h"

namespace kbench {
namespace {

constexpr std::size_t kDigitsInId = 8;

// Empty if there is no further folder, or the id has a mark already.
std::string with_next_folder(const NamedTask& task) {
  if (!task.folder.ends_with('/' + task.id) || task.folder.size() == task.id.size() + 1) return "";
  return task.folder.substr(task.folder.rfind('/', task.folder.size() - task.id.size() - 2) + 1);
}

// A task that had the id before the others came to it keeps it, and so does one that is known by
// nothing else.
void tell_apart(const std::vector<NamedTask*>& namesakes, std::map<NamedTask*, int>& renamings) {
  const auto was_first = [&](NamedTask* task) { return renamings[task] == 0; };
  const bool one_was_first = std::ranges::count_if(namesakes, was_first) == 1;
  const auto keeper = std::ranges::find_if(namesakes, [&](NamedTask* task) {
    return one_was_first ? was_first(task) : task->folder.empty() && task->sha256.empty();
  });
  const bool share_folder = std::ranges::all_of(
      namesakes, [&](const NamedTask* task) { return task->folder == namesakes[0]->folder; });
  int number = 0;
  for (NamedTask* task : namesakes) {
    ++number;
    if (keeper != namesakes.end() && task == *keeper) continue;
    ++renamings[task];
    const std::string longer = share_folder ? "" : with_next_folder(*task);
    const std::string digits = task->sha256.substr(0, kDigitsInId);
    if (!longer.empty()) {
      task->id = longer;
    } else {
      task->id += '@' + (task->id.ends_with(digits) ? std::to_string(number) : digits);
    }
  }
}

// A task as one run saw it.
struct Sighting {
  std::string own_id;
  NamedTask task;

  explicit Sighting(const Result& result)
      : own_id(result.task_origin.id.empty() ? result.task : result.task_origin.id),
        task{result.task, result.task_origin.folder, result.task_sha256} {}

  [[nodiscard]] bool was_lengthened() const { return task.id != own_id; }
  // Those that say most come first, and so name the task.
  [[nodiscard]] auto order() const {
    return std::tuple<bool, bool, bool, const std::string&, const NamedTask&>(
        !was_lengthened(), task.folder.empty(), task.sha256.empty(), own_id, task);
  }
  bool operator<(const Sighting& other) const { return order() < other.order(); }
};

// KernelBench's "level2", if the task is right below such a folder.
std::string_view level_folder(std::string_view folder) {
  folder = folder.substr(0, folder.rfind('/'));
  const std::string_view name = folder.substr(folder.rfind('/') + 1);
  return name.starts_with("level") && ascii::is_digit(name.back()) ? name : "";
}

// How many folders' names two paths have in common at their ends.
std::ptrdiff_t shared_folders(const std::string& a, const std::string& b) {
  return std::count(a.rbegin(), std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first,
                    '/');
}

bool may_be_one_task(const Sighting& a, const Sighting& b, EditedTask edited) {
  const NamedTask &first = a.task, &second = b.task;
  const std::string_view level = level_folder(first.folder), other = level_folder(second.folder);
  if (!level.empty() && !other.empty() && level != other) return false;
  // Copies that a run told apart stay apart.
  if (a.was_lengthened() && b.was_lengthened() && first.id != second.id &&
      first.folder != second.folder) {
    return false;
  }
  if (first.sha256 == second.sha256 || first.sha256.empty() || second.sha256.empty()) return true;
  // Shipped tasks have been edited since the release that stored no folders.
  if (first.folder.empty() != second.folder.empty()) return true;
  return edited == EditedTask::is_the_same &&
         (first.folder == second.folder || shared_folders(first.folder, second.folder) >= 2);
}

// Sorts sightings into tasks.
class TaskSorter {
 public:
  explicit TaskSorter(EditedTask edited) : edited_(edited) {}

  // Gives the task's number.
  std::size_t add(const Sighting& seen) {
    if (const std::optional<std::size_t> known = best_match(seen)) {
      std::string& hash = tasks_[*known].task.sha256;
      if (hash.empty()) hash = seen.task.sha256;
      return *known;
    }
    by_id_[seen.own_id].push_back(tasks_.size());
    if (seen.was_lengthened()) by_id_[seen.task.id].push_back(tasks_.size());
    tasks_.push_back(seen);
    return tasks_.size() - 1;
  }

  [[nodiscard]] std::vector<NamedTask> tasks() const {
    std::vector<NamedTask> named;
    named.reserve(tasks_.size());
    for (const Sighting& one : tasks_) named.push_back(one.task);
    return named;
  }

 private:
  // A result that could be of any of several tasks joins none.
  std::optional<std::size_t> best_match(const Sighting& seen) {
    std::vector<std::size_t> fitting = by_id_[seen.own_id];
    if (seen.was_lengthened()) std::ranges::copy(by_id_[seen.task.id], std::back_inserter(fitting));
    std::erase_if(fitting,
                  [&](std::size_t i) { return !may_be_one_task(tasks_[i], seen, edited_); });
    if (fitting.empty()) return std::nullopt;
    const std::size_t best = std::ranges::max(fitting, {}, [&](std::size_t i) {
      const NamedTask& known = tasks_[i].task;
      return std::pair(shared_folders(known.folder, seen.task.folder),
                       known.sha256 == seen.task.sha256);
    });
    const bool is_guess = fitting.size() > 1 && seen.task.folder.empty() &&
                          tasks_[best].task.sha256 != seen.task.sha256;
    return is_guess ? std::nullopt : std::optional(best);
  }

  EditedTask edited_;
  std::vector<Sighting> tasks_;
  std::map<std::string, std::vector<std::size_t>> by_id_;
};

}  // namespace

void make_ids_distinct(std::span<NamedTask> tasks) {
  std::map<NamedTask*, int> renamings;
  while (true) {
    std::map<std::string, std::vector<NamedTask*>> by_id;
    for (NamedTask& task : tasks) by_id[task.id].push_back(&task);
    if (by_id.size() == tasks.size()) return;
    for (const auto& namesakes : by_id) {
      if (namesakes.second.size() > 1) tell_apart(namesakes.second, renamings);
    }
  }
}

void settle_task_ids(std::span<Run* const> runs, EditedTask edited) {
  std::map<Sighting, std::size_t> numbers;
  for (const Run* run : runs) {
    for (const Result& result : run->results) numbers.emplace(Sighting(result), 0);
  }
  TaskSorter sorter(edited);
  for (auto& [seen, number] : numbers) number = sorter.add(seen);
  std::vector<NamedTask> tasks = sorter.tasks();
  make_ids_distinct(tasks);
  for (Run* run : runs) {
    for (Result& result : run->results) result.task = tasks[numbers.at(Sighting(result))].id;
  }
}

}  // namespace kbench
