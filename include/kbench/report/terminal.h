#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kbench/results/result.h"

// Text for a person. Control characters in users' text never reach the terminal.
namespace kbench {

struct TextStyle {
  bool colour = false;
};

// The text as one line, with control characters and malformed UTF-8 spelt out as `\x1b`.
std::string printable(std::string_view text);
// Like printable(), but it keeps the ends of lines.
std::string printable_lines(std::string_view text);

// The device and why it was chosen. The run's results are not read.
std::string format_run_header(const Run& run, TextStyle style);
// One row per case, then the verdict, and for a failure what is wrong and how to repeat it.
std::string format_result(const Result& result, const Run& run, TextStyle style);
// "N/M passed", a line for each kernel that did not if there are several, and the seed.
std::string format_run_summary(const Run& run, TextStyle style);

// For `compile`: the verdict, its diagnostics, and each kernel's resources.
std::string format_check(const Result& result, TextStyle style);
// "N/M passed", and the suffix.
std::string format_check_summary(const std::vector<Result>& results, TextStyle style,
                                 std::string_view suffix = "");

}  // namespace kbench
