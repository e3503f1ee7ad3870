#include "kbench/compiler/tool.h"

#include <fmt/format.h>

#include <cstdlib>

#include "kbench/core/disk_room.h"
#include "kbench/core/error.h"
#include "text.h"

namespace kbench::host {
namespace {

// Only what a toolchain needs in order to start: CPATH and its like would change the result.
Environment tool_environment() {
  Environment environment{{"LC_ALL", "C"}, {"CCACHE_DISABLE", "1"}};
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "HOME"}) {
    if (const char* value = std::getenv(name)) environment[name] = value;
  }
  return environment;
}

}  // namespace

std::string find_compiler() {
  if (const std::string chosen = from_environment("KBENCH_CXX"); !chosen.empty()) {
    std::string path = find_program(chosen);
    if (path.empty()) throw MachineError(fmt::format("KBENCH_CXX is {}, which is missing", chosen));
    return path;
  }
  for (const char* name : {"g++", "c++"}) {
    if (std::string path = find_program(name); !path.empty()) return path;
  }
  throw MachineError(
      "the CPU device and host code need g++ 12 or later: install it, or set KBENCH_CXX");
}

CapturedRun run_tool(const std::vector<std::string>& command, std::string_view input) {
  CapturedRun run = run_captured(command, input, tool_environment());
  if (run.exit_code != 0 && tells_of_failed_write(run.log)) throw_tool_failure(command[0], run);
  return run;
}

std::string ask_tool(const std::vector<std::string>& command) {
  const CapturedRun run = run_tool(command);
  if (run.exit_code != 0) throw_tool_failure(command[0], run);
  return run.output.substr(0, run.output.find('\n'));
}

void throw_tool_failure(const std::string& tool, const CapturedRun& run) {
  std::string log = run.log.substr(0, 1000);
  log.erase(log.find_last_not_of('\n') + 1);
  // The compiler's driver outlived the program that does its work.
  if (log.find("signal terminated program") != std::string::npos) throw ProcessKilled(log);
  throw MachineError(fmt::format("{} failed with exit code {}: {}", tool, run.exit_code, log));
}

}  // namespace kbench::host
