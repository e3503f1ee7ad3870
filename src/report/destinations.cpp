#include <list>
#include <map>
#include <set>

#include "commands.h"
#include "console.h"
#include "kbench/report/report.h"
#include "options.h"

namespace kbench {
namespace {

struct ReportFile {
  std::string flag;
  std::string help;
  std::string (*format)(const Report&);
  std::string path;
};

struct ReportOptions {
  std::vector<std::string> runs;
  std::string arena;
  std::vector<ReportFile> files{
      {"--json", "The merged run with its summary", report_json},
      {"--csv", "A row for each result", report_csv},
      {"--markdown", "The summary, for a CI job's page", report_markdown},
      {"--junit", "JUnit XML, with a test for each result", report_junit},
      {"--html", "One self-contained page, with a table and plots", report_html}};
};

// The same however the path is spelled.
std::filesystem::path report_place(const std::string& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

// Overlapping shell patterns must not count a run twice.
std::vector<std::string> distinct_runs(const std::vector<std::string>& runs) {
  std::set<std::filesystem::path> seen;
  std::vector<std::string> distinct;
  for (const std::string& run : runs) {
    if (seen.insert(report_place(run)).second) distinct.push_back(run);
  }
  return distinct;
}

void check_report_targets(const ReportOptions& options) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::map<fs::path, std::string> taken;
  for (const std::string& run : options.runs) {
    taken.emplace(report_place(run), "a run to be read");
  }
  for (const ReportFile& file : options.files) {
    if (file.path.empty()) continue;
    if (file.path != "-" && fs::is_directory(file.path, ignored)) {
      throw InputError({file.path}, file.flag + " needs a file, not a folder");
    }
    const auto [user, is_free] = taken.emplace(report_place(file.path), file.flag);
    if (!is_free) {
      throw InputError({file.path}, file.flag + " cannot go to the same place as " + user->second);
    }
  }
  // The arena would count whatever results are there already.
  if (fs::exists(options.arena, ignored) &&
      !(fs::is_directory(options.arena, ignored) && fs::is_empty(options.arena, ignored))) {
    throw InputError({options.arena}, "--arena needs a new or empty folder");
  }
}

ExitCode report_command(const ReportOptions& options) {
  check_report_targets(options);
  std::list<std::pair<const ReportFile*, Console>> outputs;
  bool stdout_is_taken = false;
  for (const ReportFile& file : options.files) {
    if (!file.path.empty()) outputs.emplace_back(&file, file.path);
    stdout_is_taken = stdout_is_taken || file.path == "-";
  }

  const Report report = make_report(read_stored_runs(distinct_runs(options.runs)));
  if (!stdout_is_taken) {
    Console console("");
    console.print(format_report(report, console.style()));
  }
  for (auto& [file, output] : outputs) output.write_json(file->format(report));
  if (!options.arena.empty()) write_arena_results(report, options.arena);
  for (const std::string& problem : report.problems) print_error(problem);
  return report.problems.empty() ? ExitCode::success : ExitCode::not_judged;
}

}  // namespace

Action define_report(CLI::App& command) {
  const auto options = std::make_shared<ReportOptions>();
  command.add_option("RUN", options->runs, "A folder from `run --output` or a file from `--json`")
      ->required();
  const auto store_in = [](std::string& path) {
    return [&path](const std::string& text) { return !(path = text).empty(); };
  };
  for (ReportFile& file : options->files) {
    add_parsed(command, file.flag, "FILE|-", file.help, store_in(file.path));
  }
  add_parsed(command, "--arena", "DIR", "AgentKernelArena's task_result.yaml for each result",
             store_in(options->arena));
  command.footer(
      "Exit code: 0 if the report is of complete runs, whatever their verdicts; else 2.");
  return [options] { return report_command(*options); };
}

}  // namespace kbench
