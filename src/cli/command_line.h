#pragma once

#include <span>

#include "commands.h"

namespace kbench {

struct Subcommand {
  std::string name;
  unsigned id = 0;  // Of Command.
  Outcome (*run)(Options&) = nullptr;
  std::string summary;  // Empty for a hidden one.
  std::string footer;
  std::map<std::string, std::string> own_help;  // For options that mean something narrower here.
  bool has_workers = true;  // Without any there is nothing to stop or save on a signal.
};

std::span<const Subcommand> subcommands();
// Null if there is none.
const Subcommand* find_subcommand(std::string_view name);

// Parses the arguments, and runs the subcommand that they name.
Outcome run_command_line(int argc, char** argv);

// The words that could finish the last one of a command line, one a line. Where there are none, the
// shell offers file names.
std::string completions(const std::string& line);

}  // namespace kbench
