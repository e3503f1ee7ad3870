#include "verdict.h"

#include <fmt/core.h>

#include <set>

namespace kbench::report {
namespace {

std::string format_warnings(const Result& result, TextStyle style) {
  std::string text;
  std::set<std::string> said;
  const auto warn = [&](const std::string& prefix, const std::string& warning) {
    if (!said.insert(warning).second) return;
    text += labelled("Warning", prefix + warning, style, Ink::yellow);
  };
  for (const std::string& warning : result.warnings) warn("", warning);
  for (const CaseResult& one : result.cases) {
    for (const std::string& warning : one.warnings) warn(one.name + ": ", warning);
  }
  return text;
}

// One case for each way of failing that the result's own message does not cover.
std::string format_other_failures(const Result& result, TextStyle style) {
  std::string text;
  std::set<std::pair<Status, std::string>> said;
  if (!result.message.empty()) said.emplace(result.status, result.reason);
  for (const CaseResult& one : result.cases) {
    if (one.status == Status::passed || one.status == Status::not_run) continue;
    if (result.message.find(one.message) != std::string::npos) continue;
    if (!said.emplace(one.status, one.reason).second) continue;
    text += labelled("Also", one.name + ": " + one.message, style);
  }
  return text;
}

}  // namespace

std::string format_title(const Result& result, TextStyle style) {
  std::string title = paint(result.task, Ink::bold, style);
  if (!result.kernel.empty()) title += "  " + printable(result.kernel);
  for (const auto& [name, value] : result.defines) {
    title += "  " + paint(fmt::format("{}={}", name, value), Ink::dim, style);
  }
  return title + '\n';
}

std::string format_verdict(const Result& result, TextStyle style) {
  std::string verdict = status_label(result.status);
  if (!result.reason.empty()) verdict += " (" + result.reason + ')';
  return format_warnings(result, style) +
         labelled("Verdict", verdict, style, status_ink(result.status)) +
         labelled("", result.message, style) + format_other_failures(result, style) +
         labelled("Repeat with", result.repeat, style);
}

}  // namespace kbench::report
