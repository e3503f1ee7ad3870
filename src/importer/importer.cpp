#include "kbench/importer/importer.h"

#include <map>
#include <set>

#include "import_pool.h"
#include "kbench/core/files.h"
#include "kbench/session/job_files.h"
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

// Another problem, or a module that one imports, may be what the task would replace.
std::string claim_task_files(FileClaims& claims, const fs::path& folder) try {
  for (const char* name : {"reference.py", kTaskConfigName})
    claims.writes(folder / name, "--output");
  return "";
} catch (const OutputClash& clash) {
  return clash.what();
}

// Why each problem's task may not be written, or nothing. Throws OutputClash for --json.
std::vector<std::string> obstacles_of(const std::vector<ImportSource>& sources,
                                      const Options& options) {
  FileClaims claims = claim_inputs(options, {});
  for (const ImportSource& source : sources) claim_problem(claims, source.file, "a problem's file");
  std::vector<std::string> obstacles;
  std::set<fs::path> names;
  for (const ImportSource& source : sources) {
    const fs::path folder = fs::path(options.output) / source.name;
    const std::string clash = claim_task_files(claims, folder);
    const std::string obstacle = names.insert(source.name).second
                                     ? obstacle_at(folder, source, options.force)
                                     : "another problem is imported as " + folder.string();
    obstacles.push_back(obstacle.empty() ? clash : obstacle);
  }
  claims.writes(options.json, "--json");
  return obstacles;
}

}  // namespace

void import_problems(const std::vector<ImportSource>& sources, const Options& options,
                     const std::function<void(ImportOutcome)>& report) {
  const std::vector<std::string> obstacles = obstacles_of(sources, options);
  std::error_code error;
  fs::create_directories(options.output, error);
  if (error) throw InputError({options.output}, "cannot make this folder: " + error.message());
  std::vector<ImportOrder> orders;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const ImportSource& source = sources[i];
    if (!obstacles[i].empty()) {
      ImportOutcome outcome{source};
      refuse_import(outcome, "exists", obstacles[i]);
      report(std::move(outcome));
      continue;
    }
    // Batch statistics undo a bias that comes before them, so there an input may well not matter.
    // Nor do most gradients depend on a bias.
    const bool each_input_matters = !options.settings.train && !options.backward;
    orders.push_back({source, options.output / source.name, options, each_input_matters});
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
