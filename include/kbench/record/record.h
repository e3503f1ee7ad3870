#pragma once

#include <filesystem>
#include <functional>

#include "kbench/core/file_source.h"
#include "kbench/kernel/kernel_file.h"
#include "kbench/plan/program.h"
#include "kbench/task/host_contract.h"

// Host code to plans. docs/internals/host-code.md says how.
namespace kbench {

struct RecordSettings {
  HostContract contract;
  std::string call;  // From --call, in place of the contract's.
  double timeout_seconds = 30;
  std::string python_server;  // From PythonServer::start(). Only a module needs it.
};

// Whose time is passing.
enum class RecordWork { compiling, host_code, uncounted };

struct RecordOrder {
  const KernelFile& file;
  std::span<const Case> cases;
  const Target& target;
  const Defines& defines;
  const std::vector<std::string>& include_folders;
  FileSource& files;
  const RecordSettings& settings;
  std::function<void(RecordWork)> begin;
  std::function<void(const std::string&)> on_output;
  std::span<const Case> unrun_cases;  // Only their launches are checked.
};

// Builds a candidate that has host code, and records a plan for each case. Those of the unrun cases
// come last, and hold only a failure. Throws InputError for a bad pragma, and MachineError.
Program record_program(const RecordOrder& order);

}  // namespace kbench
