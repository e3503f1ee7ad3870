#pragma once

#include <string>

#include "text.h"

// What `run` and `compile` both say of a result.
namespace kbench::report {

// The task, the kernel and its defines.
std::string format_title(const Result& result, TextStyle style);
// Each as file:line, the user's line and a caret.
std::string format_diagnostics(const Result& result, TextStyle style);
// Warnings, the status, what is wrong, and the command that repeats it.
std::string format_verdict(const Result& result, TextStyle style);

}  // namespace kbench::report
