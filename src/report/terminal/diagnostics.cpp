#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "verdict.h"

namespace kbench::report {
namespace {

constexpr int kShownDiagnostics = 10;
constexpr std::size_t kExcerptBytes = 160;

Ink severity_ink(const std::string& severity) {
  if (severity == "error") return Ink::red;
  return severity == "warning" ? Ink::yellow : Ink::dim;
}

std::string format_excerpt(const Diagnostic& diagnostic, TextStyle style) {
  const std::string& line = diagnostic.source_line;
  const std::size_t first_word = line.find_first_not_of(" \t");
  if (first_word == std::string::npos) return "";
  const int column = diagnostic.where.column;
  const std::size_t caret =
      column > 0 ? std::min<std::size_t>(column - 1, line.size()) : first_word;

  // A generated file may be one long line: show the part around the caret.
  const bool cut_start = line.size() > kExcerptBytes && caret > kExcerptBytes / 2;
  const std::size_t begin = cut_start ? caret - kExcerptBytes / 2 : 0;
  const std::string before =
      (cut_start ? "..." : "") + printable(line.substr(begin, caret - begin));
  std::string after = printable(line.substr(caret, begin + kExcerptBytes - caret));
  if (begin + kExcerptBytes < line.size()) after += "...";

  const std::string gutter = fmt::format("{:>7} |", diagnostic.where.line);
  return fmt::format("{} {}{}\n{} {}{}\n", paint(gutter, Ink::dim, style), before, after,
                     paint("        |", Ink::dim, style), std::string(display_width(before), ' '),
                     paint("^", severity_ink(diagnostic.severity), style));
}

std::string format_diagnostic(const Diagnostic& diagnostic, TextStyle style) {
  std::string text = "  ";
  const std::string place = to_string(diagnostic.where);
  if (!place.empty()) text += paint(place + ':', Ink::bold, style) + ' ';
  text += paint(diagnostic.severity + ':', severity_ink(diagnostic.severity), style);
  std::istringstream message(diagnostic.message);
  std::string separator = " ";
  for (std::string line; std::getline(message, line); separator = "\n    ") {
    text += separator + printable(line);
  }
  return text + '\n' + format_excerpt(diagnostic, style);
}

}  // namespace

std::string format_diagnostics(const Result& result, TextStyle style) {
  // Warnings must not crowd out the error. A note goes the way of what it follows.
  const bool errors_only = result.status == Status::compile_error;
  std::string text;
  int shown = 0;
  int left_out = 0;
  bool wanted = true;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity != "note") wanted = !errors_only || diagnostic.severity == "error";
    if (wanted && shown < kShownDiagnostics) {
      text += format_diagnostic(diagnostic, style);
      ++shown;
    } else {
      ++left_out;
    }
  }
  if (left_out > 0) {
    const std::string more = fmt::format("  and {} more, which --json lists", left_out);
    text += paint(more, Ink::dim, style) + '\n';
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace kbench::report
