#include "kbench/validate/validate.h"

#include "commands.h"
#include "kbench/results/json.h"

namespace kbench {

Outcome validate_command(Options& options) {
  // Whether a task is valid should not change from run to run, or with the machine.
  if (!options.given.contains("seed")) options.settings.seed = 1;
  if (!options.given.contains("device")) options.device.which.kind = DeviceChoice::Kind::cpu;
  Console console(options.json);
  const std::vector<Result> tasks = validate_tasks(
      options, console.listener(),
      [&](std::size_t, const Result& task) { console.print(format_check(task, console.style())); });
  console.print(format_check_summary(tasks, console.style()));
  console.write_json(checks_json(tasks, {}));
  return worst_outcome(tasks);
}

}  // namespace kbench
