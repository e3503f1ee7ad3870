#include <filesystem>

#include "commands.h"
#include "kbench/report/comparison.h"

namespace kbench {

Outcome compare_command(Options& options) {
  for (const std::string& run : {options.old_run, options.new_run}) {
    std::error_code ignored;
    if (std::filesystem::equivalent(run, options.json, ignored)) {
      throw InputError({options.json}, "--json would overwrite a run that is being compared");
    }
  }
  Console console(options.json);
  const StoredRuns before = read_stored_runs({options.old_run});
  const StoredRuns after = read_stored_runs({options.new_run});
  const Comparison comparison = compare_runs(before, after, options.threshold_percent);
  console.print(format_comparison(comparison, console.style()));
  for (const std::string& problem : comparison.problems) print_error(problem);
  console.write_json(comparison_json(comparison));
  if (!comparison.problems.empty()) return Outcome::not_judged;
  return comparison.regressions() > 0 ? Outcome::kernel_failed : Outcome::success;
}

}  // namespace kbench
