#include "kbench/report/report.h"

#include <list>

#include "commands.h"
#include "kbench/results/file_claims.h"

namespace kbench {
namespace {

struct Destination {
  std::string flag;
  std::string path;  // Empty if it was not asked for.
};

void check_destinations(const Options& options, const std::vector<Destination>& files) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  FileClaims claims;
  for (const std::string& run : options.paths) claims.reads_run(run, "a run to be read");
  for (const Destination& file : files) {
    if (file.path != "-" && fs::is_directory(file.path, ignored)) {
      throw InputError({file.path}, file.flag + " needs a file, not a folder");
    }
    claims.writes(file.path, file.flag);
  }
  claims.writes_into(options.arena, "--arena");
  // The arena would count whatever results are there already.
  if (fs::exists(options.arena, ignored) &&
      !(fs::is_directory(options.arena, ignored) && fs::is_empty(options.arena, ignored))) {
    throw InputError({options.arena}, "--arena needs a new or empty folder");
  }
}

}  // namespace

Outcome report_command(Options& options) {
  std::vector<Destination> files{{"--json", options.json},
                                 {"--csv", options.csv},
                                 {"--markdown", options.markdown},
                                 {"--junit", options.junit},
                                 {"--html", options.html}};
  const std::array formats{report_json, report_csv, report_markdown, report_junit, report_html};
  check_destinations(options, files);
  std::list<std::pair<std::string (*)(const Report&), Console>> outputs;
  bool stdout_is_taken = options.kernelbench == "-";
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i].path.empty()) outputs.emplace_back(formats.at(i), files[i].path);
    stdout_is_taken = stdout_is_taken || files[i].path == "-";
  }

  const Report report = make_report(read_stored_runs(options.paths));
  // The levels among the results decide which files these are.
  std::map<std::string, std::string> kernelbench;
  if (!options.kernelbench.empty()) kernelbench = report_kernelbench(report, options.kernelbench);
  for (const auto& file : kernelbench) files.push_back({"--kernelbench", file.first});
  check_destinations(options, files);

  if (Console console(""); !stdout_is_taken) console.print(format_report(report, console.style()));
  for (auto& [format, output] : outputs) output.write_json(format(report));
  for (const auto& [path, text] : kernelbench) Console(path).write_json(text);
  if (!options.arena.empty()) write_arena_results(report, options.arena);
  for (const std::string& problem : report.problems) print_error(problem);
  return report.problems.empty() ? Outcome::success : Outcome::not_judged;
}

}  // namespace kbench
