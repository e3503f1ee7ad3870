#include "commands.h"
#include "kbench/results/json.h"
#include "kbench/sweep/sweep.h"

namespace kbench {

Outcome compile_command(Options& options) {
  Console console(options.json);
  Run run = compile_sweep(options, console.listener(), [&](std::size_t, const Result& result) {
    if (result.status != Status::not_run) console.print(format_check(result, console.style()));
  });
  console.print(format_check_summary(run.results, console.style()));
  console.write_json(
      checks_json(run.results, {{"arch", options.arch}, {"compiler", run.versions["compiler"]}}));
  return worst_outcome(run.results);
}

}  // namespace kbench
