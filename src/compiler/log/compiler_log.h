#pragma once

#include <string_view>
#include <vector>

#include "kbench/results/result.h"

namespace kbench {

// An error or a warning, in the compiler's own words and file names.
struct LogEntry {
  Diagnostic main;
  std::vector<Diagnostic> notes;  // The chain of instantiations is among them, innermost first.
  Location included_from;         // In clang's log, the outermost #include that leads to a header.
};

// Reads the logs of clang, g++, NVRTC, ptxas and the linkers.
std::vector<LogEntry> parse_log(std::string_view log);

}  // namespace kbench
