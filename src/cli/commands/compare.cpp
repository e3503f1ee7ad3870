#include "commands.h"
#include "kbench/report/comparison.h"
#include "kbench/results/file_claims.h"

namespace kbench {

Outcome compare_command(Options& options) {
  FileClaims claims;
  for (const std::string& run : {options.old_run, options.new_run}) {
    claims.reads_run(run, "a run that is being compared");
  }
  claims.writes(options.json, "--json");
  Console console(options.json);
  StoredRuns before = read_stored_runs({options.old_run});
  StoredRuns after = read_stored_runs({options.new_run});
  align_task_ids(before, after);
  const Comparison comparison = compare_runs(before, after, options.threshold_percent);
  console.print(format_comparison(comparison, console.style()));
  for (const std::string& problem : comparison.problems) print_error(problem);
  console.write_json(comparison_json(comparison));
  if (!comparison.problems.empty()) return Outcome::not_judged;
  return comparison.regressions() > 0 ? Outcome::kernel_failed : Outcome::success;
}

}  // namespace kbench
