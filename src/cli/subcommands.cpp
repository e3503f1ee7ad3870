#include "command_line.h"
#include "kbench/session/profiled_run.h"
#include "kbench/sweep/remote.h"

namespace kbench {

std::span<const Subcommand> subcommands() {
  // clang-format off
  static const std::vector<Subcommand> table{
      {"run", Command::run, run_command, "Judge kernels against their tasks' references"},
      {.name = "explain", .id = Command::explain, .run = explain_command,
       .summary = "Say why a kernel is slow or wrong, line by line; needs no GPU",
       .own_help = {{"PATH", "One task's id, folder or config.yaml, or a PyTorch problem"},
                    {"case", "Explain this case; by default the largest, which the CPU device cuts "
                             "down to `reduced`"}}},
      {.name = "compare", .id = Command::compare, .run = compare_command,
       .summary = "Show what got faster, got slower or broke between two runs",
       .footer = "Exit code: 1 if a kernel broke or slowed past the threshold, 2 if the runs cannot be\n"
                 "compared or are incomplete, and otherwise 0.",
       .has_workers = false},
      {"compile", Command::compile_only, compile_command,
       "Compile kernels for a GPU and check their launches; needs no GPU"},
      {"import", Command::import, import_command,
       "Turn PyTorch problems into tasks; this runs their code",
       "Importing runs each file's Python code, with your rights: import only files that you trust.\n"
       "Modules are taken in eval mode. Exit code: 0 if every problem became a task, else 2."},
      {.name = "list", .id = Command::list, .run = list_command,
       .summary = "Show tasks; for one, its tensors, cases and tolerance",
       .own_help = {{"PATH", "A task's id, folder or config.yaml, or any folder above tasks; all "
                             "tasks by default"}},
       .has_workers = false},
      {.name = "new", .id = Command::make_new, .run = new_command,
       .summary = "Make a task, or a starting kernel for one that exists", .has_workers = false},
      {.name = "tune", .id = Command::tune, .run = tune_command,
       .summary = "Search the values of a kernel's `tune` pragmas for the fastest",
       .own_help = {{"PATH", "One task's id, folder or config.yaml, or a PyTorch problem"},
                    {"cases", "Time these cases; by default the scored ones"},
                    {"kernel", "Tune this in place of the task's own kernel"},
                    {"case", "Time only this case; may repeat"}}},
      {"validate", Command::validate, validate_command,
       "Prove that tasks can tell right from wrong; needs no GPU"},
      {"serve", Command::serve, serve_command,
       "Judge one JSON request a line, with the device kept warm",
       R"(Each line of standard input is a request, such as
  {"id": 1, "task": "tasks/level1/gelu", "source": "...", "options": {"timeout": 5}}
and gets one line of JSON on standard output. The options above are the defaults.)"},
      {.name = "report", .id = Command::report, .run = report_command,
       .summary = "Merge runs into a summary, a page, JSON, CSV, Markdown or JUnit",
       .footer = "Exit code: 0 if the report is of complete runs, whatever their verdicts; else 2.",
       .own_help = {{"json", "The merged run with its summary"}}, .has_workers = false},
      {"doctor", Command::doctor, doctor_command,
       "Show what kbench found on this machine, and test it"},
      {kRemoteEndCommand, 0, remote_end_command},
      {.name = kProfiledRunCommand, .run = profiled_run_command, .has_workers = false},
  };
  // clang-format on
  return table;
}

const Subcommand* find_subcommand(std::string_view name) {
  for (const Subcommand& command : subcommands()) {
    if (command.name == name) return &command;
  }
  return nullptr;
}

}  // namespace kbench
