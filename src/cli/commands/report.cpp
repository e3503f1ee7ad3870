#include "kbench/report/report.h"

#include <list>

#include "commands.h"
#include "kbench/report/destinations.h"

namespace kbench {

Outcome report_command(Options& options) {
  std::vector<Destination> files{{"--json", options.json},
                                 {"--csv", options.csv},
                                 {"--markdown", options.markdown},
                                 {"--junit", options.junit},
                                 {"--html", options.html}};
  const std::array formats{report_json, report_csv, report_markdown, report_junit, report_html};
  check_destinations(options.paths, files, options.arena);
  std::list<std::pair<std::string (*)(const Report&), Console>> outputs;
  bool stdout_is_taken = options.kernelbench == "-";
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i].path.empty()) outputs.emplace_back(formats.at(i), files[i].path);
    stdout_is_taken = stdout_is_taken || files[i].path == "-";
  }

  const Report report = make_report(read_stored_runs(distinct_runs(options.paths)));
  // The levels among the results decide which files these are.
  std::map<std::string, std::string> kernelbench;
  if (!options.kernelbench.empty()) kernelbench = report_kernelbench(report, options.kernelbench);
  for (const auto& file : kernelbench) files.push_back({"--kernelbench", file.first});
  check_destinations(options.paths, files, options.arena);

  if (Console console(""); !stdout_is_taken) console.print(format_report(report, console.style()));
  for (auto& [format, output] : outputs) output.write_json(format(report));
  for (const auto& [path, text] : kernelbench) Console(path).write_json(text);
  if (!options.arena.empty()) write_arena_results(report, options.arena);
  for (const std::string& problem : report.problems) print_error(problem);
  return report.problems.empty() ? Outcome::success : Outcome::not_judged;
}

}  // namespace kbench
