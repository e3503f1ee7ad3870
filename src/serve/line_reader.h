#pragma once

#include <fcntl.h>

#include <cstddef>
#include <string>
#include <vector>

#include "kbench/process/channel.h"

namespace kbench {

// Lines from standard input, taken as they come.
class LineReader {
 public:
  // A longer line is cut to one byte more than this.
  explicit LineReader(std::size_t longest) : longest_(longest) {}

  // Waits for a line, and gives it with those that have already followed it. Blank lines are passed
  // over. Empty at the end of the input, or after an interrupt.
  std::vector<std::string> next_lines();

 private:
  void take(std::string_view bytes, std::vector<std::string>& lines);

  std::size_t longest_;
  std::string partial_;
  Channel input_{FileDescriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))};
};

}  // namespace kbench
