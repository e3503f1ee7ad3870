#include "kbench/serve/serve.h"

#include "commands.h"

namespace kbench {

Outcome serve_command(Options& options) {
  Console console("-");
  Session session(options.device);
  console.print(format_run_header({.device = record_of(session.device())}, console.style()));
  serve_requests(session, options, {.on_output = console.listener().on_output},
                 [&](std::string_view line) { console.write_json(line); });
  return Outcome::success;
}

}  // namespace kbench
