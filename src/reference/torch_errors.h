#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "kbench/core/error.h"

namespace kbench {

// Throws OutOfMemory, MachineError or InputError, with one line of LibTorch's long report.
[[noreturn]] void throw_run_failure(const std::exception& error, const Location& where,
                                    std::string_view whose = "the reference");
std::string first_line_of(const std::exception& error);

}  // namespace kbench
