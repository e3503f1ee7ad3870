#pragma once

#include <functional>
#include <optional>
#include <string>

#include "kbench/core/child_group.h"

namespace kbench {

// A forked process that is spoken to a line at a time. Whatever it started ends with this object.
class ChildProcess {
 public:
  // `main` runs in the child, whose standard input and output lead to this object.
  explicit ChildProcess(const std::function<void()>& main);

  // A child that has ended shows in the next read.
  void write_line(const std::string& line);
  // Nothing once the child has ended, or after an interrupt.
  std::optional<std::string> read_line();

 private:
  ChildGroup group_;
  std::string unread_;
};

}  // namespace kbench
