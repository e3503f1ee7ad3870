#pragma once

#include <stdexcept>
#include <string>

#include "kbench/core/fields.h"

namespace kbench {

// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  KBENCH_FIELD(file, std::string);
  KBENCH_FIELD(line, int) = 0;
  KBENCH_FIELD(column, int) = 0;

  bool operator==(const Location&) const = default;
};

// "file:line:column", without the parts that are unknown.
std::string to_string(const Location& where);

// Something that a user wrote is at fault. what() is "file:line: cause".
class InputError : public std::runtime_error {
 public:
  InputError(Location where, std::string cause);
  explicit InputError(std::string cause) : InputError({}, std::move(cause)) {}

  [[nodiscard]] const Location& where() const noexcept { return where_; }
  [[nodiscard]] const std::string& cause() const noexcept { return cause_; }

 private:
  Location where_;
  std::string cause_;
};

// The machine is at fault: a missing tool, a full disk, a failing driver.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class OutOfMemory : public MachineError {
 public:
  using MachineError::MachineError;
};

// Something outside kbench killed a process that it needed, so another try may well succeed.
class ProcessKilled : public MachineError {
 public:
  using MachineError::MachineError;
};

// Throws a MachineError that reads "cannot <action>: <errno's text>".
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace kbench
