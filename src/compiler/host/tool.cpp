#include "host_tool.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "kbench/core/error.h"

namespace kbench::host {
namespace {

// Only what a toolchain needs in order to start: CPATH and its like would change the result.
std::vector<std::string> tool_environment() {
  std::vector<std::string> environment{"LC_ALL=C", "CCACHE_DISABLE=1"};
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "HOME"}) {
    if (const char* value = std::getenv(name)) {
      environment.push_back(fmt::format("{}={}", name, value));
    }
  }
  return environment;
}

}  // namespace

ToolRun run_tool(const std::vector<std::string>& command, std::string_view input) {
  return run_captured(command, input, tool_environment());
}

std::string ask_tool(const std::vector<std::string>& command) {
  const ToolRun run = run_tool(command);
  if (run.exit_code != 0) throw_tool_failure(command[0], run);
  return run.output.substr(0, run.output.find('\n'));
}

void throw_tool_failure(const std::string& tool, const ToolRun& run) {
  std::string log = run.log.substr(0, 1000);
  log.erase(log.find_last_not_of('\n') + 1);
  // The compiler's driver outlived the program that does its work.
  if (log.find("signal terminated program") != std::string::npos) throw ProcessKilled(log);
  throw MachineError(fmt::format("{} failed with exit code {}: {}", tool, run.exit_code, log));
}

std::string find_tool(const std::string& name) {
  if (name.find('/') != std::string::npos) return access(name.c_str(), X_OK) == 0 ? name : "";
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string file = fmt::format("{}/{}", folder, name);
    if (!folder.empty() && access(file.c_str(), X_OK) == 0) return file;
  }
  return {};
}

}  // namespace kbench::host
