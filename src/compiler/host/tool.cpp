#include "kbench/compiler/tool.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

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

// As on Ubuntu 22.04, where g++ is a link to g++-11, and a newer one is installed beside it.
bool is_link_to_old_gcc(const std::string& path) {
  std::error_code ignored;
  const std::string name = std::filesystem::canonical(path, ignored).filename();
  return name.ends_with("g++-9") || name.ends_with("g++-10") || name.ends_with("g++-11");
}

}  // namespace

std::string find_compiler() {
  if (const std::string chosen = from_environment("KBENCH_CXX"); !chosen.empty()) {
    std::string path = find_program(chosen);
    if (path.empty()) throw MachineError(fmt::format("KBENCH_CXX is {}, which is missing", chosen));
    return path;
  }
  for (const char* name : {"g++", "c++", "g++-12", "g++-13", "g++-14", "g++-15", "g++-16"}) {
    std::string path = find_program(name);
    if (!path.empty() && !is_link_to_old_gcc(path)) return path;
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
