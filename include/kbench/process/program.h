#pragma once

#include <sys/types.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/file_descriptor.h"

// Running other programs, with no shell.
namespace kbench {

using Environment = std::map<std::string, std::string>;

Environment own_environment();

// The executable that the PATH gives this name, or nothing.
std::string find_program(const std::string& name);

// A file that nobody can change, and that lives only in memory. Throws MachineError.
FileDescriptor sealed_file(std::string_view content);

// A process in a group of its own does not get the terminal's Ctrl-C.
enum class ProcessGroup { shared, own };

class RunningProgram {
 public:
  // `streams` become its standard input, output and error. Throws MachineError if it cannot start.
  RunningProgram(const std::vector<std::string>& command, std::array<int, 3> streams,
                 const Environment& environment, ProcessGroup group = ProcessGroup::shared);
  ~RunningProgram();

  [[nodiscard]] pid_t id() const;
  [[nodiscard]] bool has_ended();
  void signal(int number);
  // Its status, as waitpid gives it.
  int wait();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

struct CapturedRun {
  int exit_code = 0;
  std::string output;
  std::string log;  // Its standard error.
};

// Runs a program to its end, on files that live only in memory. Throws MachineError if it cannot
// start, or is killed.
CapturedRun run_captured(const std::vector<std::string>& command, std::string_view input,
                         const Environment& environment, ProcessGroup group = ProcessGroup::shared);

}  // namespace kbench
