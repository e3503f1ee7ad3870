#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kbench/process/program.h"

namespace kbench::host {

// In a command, the tool's own input and output as seekable files.
constexpr const char* kInputPath = "/proc/self/fd/0";
constexpr const char* kOutputPath = "/proc/self/fd/1";

// The path of g++. Throws MachineError if there is none.
std::string find_compiler();

// Runs a tool of the host's toolchain in the C locale, on files that live only in memory.
// Throws MachineError if it cannot start, or is killed.
CapturedRun run_tool(const std::vector<std::string>& command, std::string_view input = {});

// The first line of output of a tool that must succeed.
std::string ask_tool(const std::vector<std::string>& command);

// Throws the MachineError for a run that failed through no fault of the source.
[[noreturn]] void throw_tool_failure(const std::string& tool, const CapturedRun& run);

}  // namespace kbench::host
