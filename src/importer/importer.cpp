#include "kbench/importer/importer.h"

#include <map>
#include <set>

#include "import_pool.h"
#include "kbench/core/files.h"
#include "kbench/task/discovery.h"

namespace kbench {
namespace {

namespace fs = std::filesystem;

// Why a task may not be written there, or nothing.
std::string obstacle_at(const fs::path& folder, const ImportSource& source, bool force) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(folder, ignored))) return "";
  if (!fs::is_directory(folder, ignored)) return folder.string() + " exists, and is not a folder";
  if (fs::is_empty(folder, ignored)) return "";
  const fs::path inside = fs::relative(source.file, folder, ignored);
  if (!inside.empty() && *inside.begin() != "..") {
    return folder.string() + " holds the problem itself; choose another --output";
  }
  return force ? "" : folder.string() + " exists; --force overwrites its config and reference";
}

// Whatever else an existing task holds, such as a kernel, stays. The config makes the folder a
// task, so it comes last.
void publish_task(ImportOutcome& outcome, const fs::path& folder) try {
  write_atomically(folder / "reference.py", outcome.reference);
  write_atomically(folder / kTaskConfigName, outcome.config);
} catch (const MachineError& error) {
  refuse_import(outcome, "cannot_write", error.what());
}

// Reports the problems whose place is taken, and gives the rest.
std::vector<ImportSource> with_free_places(const std::vector<ImportSource>& sources,
                                           const Options& options,
                                           const std::function<void(ImportOutcome)>& report) {
  std::vector<ImportSource> free;
  std::set<fs::path> names;
  for (const ImportSource& source : sources) {
    const fs::path folder = fs::path(options.output) / source.name;
    const std::string obstacle = names.insert(source.name).second
                                     ? obstacle_at(folder, source, options.force)
                                     : "another problem is imported as " + folder.string();
    if (obstacle.empty()) {
      free.push_back(source);
      continue;
    }
    ImportOutcome outcome{source};
    refuse_import(outcome, "exists", obstacle);
    report(std::move(outcome));
  }
  return free;
}

}  // namespace

void import_problems(const std::vector<ImportSource>& sources, const Options& options,
                     const std::function<void(ImportOutcome)>& report) {
  std::error_code error;
  fs::create_directories(options.output, error);
  if (error) throw InputError({options.output}, "cannot make this folder: " + error.message());
  std::vector<ImportOrder> orders;
  for (const ImportSource& source : with_free_places(sources, options, report)) {
    // Batch statistics undo a bias that comes before them, so there an input may well not matter.
    orders.push_back({source, options.output / source.name, options, !options.settings.train});
  }

  std::map<std::size_t, ImportOutcome> ended;
  std::size_t reported = 0;
  import_in_parallel(orders, [&](std::size_t order, ImportOutcome outcome) {
    if (outcome.kind != ImportOutcome::Kind::failed) publish_task(outcome, orders[order].folder);
    ended.emplace(order, std::move(outcome));
    for (; ended.contains(reported); ++reported)
      report(std::move(ended.extract(reported).mapped()));
  });
  for (auto& after_interrupt : ended) report(std::move(after_interrupt.second));
}

}  // namespace kbench
