#include "kbench/doctor/doctor.h"

#include "commands.h"

namespace kbench {

Outcome doctor_command(Options& options) {
  Console console(options.json);
  const Checkup checkup = examine_machine(options.device, options.checks);
  console.print(printable_lines(checkup.text));
  console.write_json(checkup.json);
  return checkup.healthy ? Outcome::success : Outcome::not_judged;
}

}  // namespace kbench
