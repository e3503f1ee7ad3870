#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "kbench/core/error.h"

namespace kbench {

// The file name under which TorchScript sees users' text, and by which its messages are read.
inline constexpr std::string_view kScriptFileName = "<reference>";

// Each turns LibTorch's long report into a line or two. `where` serves if the report names no line.
InputError compile_failure(const std::exception& error, Location where);
// Throws OutOfMemory, MachineError or InputError.
[[noreturn]] void throw_run_failure(const std::exception& error, Location where,
                                    std::string_view whose = "the reference");
std::string first_line_of(const std::exception& error);

}  // namespace kbench
