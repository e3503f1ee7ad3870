#include "compiler_log.h"

#include <optional>
#include <utility>

#include "text.h"

namespace kbench {
namespace {

constexpr auto kNowhere = std::string_view::npos;

// "file:3:7", "file:3" or "file(3)". Anything else is a tool's name.
Location parse_location(std::string_view text) {
  if (const std::size_t open = text.rfind('('); text.ends_with(')') && open != kNowhere) {
    return {std::string(text.substr(0, open)), leading_number(text.substr(open + 1))};
  }
  Location where;
  for (int part = 0; part < 2; ++part) {
    const std::size_t colon = text.find_last_not_of("0123456789");
    if (colon == kNowhere || text[colon] != ':') break;
    where.column = std::exchange(where.line, leading_number(text.substr(colon + 1)));
    text = text.substr(0, colon);
  }
  if (where.line != 0) where.file = text;
  return where;
}

std::optional<Diagnostic> parse_log_line(std::string_view text) {
  static constexpr std::pair<std::string_view, const char*> kLabels[] = {
      {": error", "error"},           {": fatal error", "error"}, {": catastrophic error", "error"},
      {": ptxas error", "error"},     {": ptxas fatal", "error"}, {": warning", "warning"},
      {": ptxas warning", "warning"}, {": note", "note"}};
  const std::string line = ": " + std::string(text);  // A label may start the line.
  for (std::size_t at = 0; at != kNowhere; at = line.find(": ", at + 1)) {
    const std::string_view rest = std::string_view(line).substr(at);
    for (const auto& [label, severity] : kLabels) {
      if (!rest.starts_with(label)) continue;
      const std::size_t colon = rest.find(": ", label.size());
      if (colon == kNowhere) continue;
      return Diagnostic{parse_location(text.substr(0, at < 2 ? 0 : at - 2)), severity,
                        std::string(rest.substr(colon + 2))};
    }
  }
  return std::nullopt;
}

// NVRTC, after the error: `instantiation of "..." at line 12 of file`, or without " of file".
std::optional<Diagnostic> parse_nvrtc_context(std::string_view line, const std::string& file) {
  constexpr std::string_view kAtLine = " at line ";
  const std::size_t start = line.find("instantiation of ");
  const std::size_t at = line.rfind(kAtLine);
  if (start == kNowhere || at == kNowhere || at < start) return std::nullopt;
  const std::size_t of = line.find(" of ", at);
  return Diagnostic{{of == kNowhere ? file : std::string(line.substr(of + 4)),
                     leading_number(line.substr(at + kAtLine.size()))},
                    "note",
                    "in " + std::string(line.substr(start, at - start))};
}

}  // namespace

std::vector<LogEntry> parse_log(std::string_view log) {
  std::vector<LogEntry> entries;
  std::vector<Diagnostic> context;  // g++ gives it before the error.
  constexpr std::string_view kIncluded = "In file included from ";
  Location included_from;  // clang does not repeat it for the next error in that header.
  std::string_view line;
  while (!log.empty()) {
    const std::string_view previous = std::exchange(line, take_line(log));
    if (line.starts_with(kIncluded)) {
      const std::string_view place = line.substr(kIncluded.size());
      if (!previous.starts_with(kIncluded))
        included_from = parse_location(place.substr(0, place.rfind(':')));
    } else if (line.starts_with(' ')) {
      if (entries.empty()) continue;
      if (auto note = parse_nvrtc_context(line, entries.back().main.where.file)) {
        entries.back().notes.push_back(std::move(*note));
      }
    } else if (const std::size_t at = line.find(":   required "); at != kNowhere) {
      context.push_back({parse_location(line.substr(0, at)), "note", "instantiated from here"});
    } else if (std::optional<Diagnostic> found = parse_log_line(line)) {
      if (found->severity != "note") {
        entries.push_back({std::move(*found), std::exchange(context, {}), included_from});
      } else if (!entries.empty()) {
        entries.back().notes.push_back(std::move(*found));
      }
    }
  }
  return entries;
}

}  // namespace kbench
