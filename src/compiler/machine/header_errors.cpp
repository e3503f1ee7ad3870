#include "header_errors.h"

#include <fmt/format.h>

#include <algorithm>

#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {
namespace {

constexpr std::string_view kInsideHeader = ", inside <";

// hipRTC's built-in header has no host API, and its functions are for the device alone.
bool wants_hips_own_headers(const Diagnostic& error) {
  const std::string_view message = error.message;
  const std::size_t at = message.rfind(kInsideHeader);
  if (at == std::string_view::npos) return false;
  const std::string_view place = message.substr(at + kInsideHeader.size());
  return is_library_header(place.substr(0, place.find('>'))) &&
         std::ranges::any_of(
             Words{"'__", "__device__", "'hip", "'HIP_", "'std'"},
             [&](std::string_view sign) { return contains(message.substr(0, at), sign); });
}

}  // namespace

void trace_header_errors(std::vector<LogEntry>& log, const ScannedText& source,
                         const MachineHeaders& machine) {
  const std::vector<std::string> folders = machine.search_path();
  for (LogEntry& entry : log) {
    const Location& where = entry.main.where;
    const auto folder = std::ranges::find_if(
        folders, [&](const std::string& one) { return where.file.starts_with(one + '/'); });
    if (source.has_file(where.file) || folder == folders.end()) continue;
    entry.main.message += fmt::format("{}{}> at line {}", kInsideHeader,
                                      where.file.substr(folder->size() + 1), where.line);
    const auto is_users = [&](const Diagnostic& note) { return source.has_file(note.where.file); };
    if (std::ranges::none_of(entry.notes, is_users)) {
      entry.notes.push_back({entry.included_from, "note", "included from here"});
    }
  }
}

void check_for_uninstalled_header(const Diagnostic& error, const Headers& headers) {
  const std::string& message = error.message;
  const std::size_t end = message.find("' file not found");
  if (message.starts_with('\'') && end != std::string::npos) {
    const std::string header = message.substr(1, end - 1);
    const std::string advice = how_to_install(header);
    if (advice.empty()) return;
    throw MachineError(fmt::format("{}: the header <{}> is not on this machine. {}",
                                   to_string(error.where), header, advice));
  }
  if (headers.machine && !headers.machine->has_hip() && wants_hips_own_headers(error)) {
    throw MachineError(fmt::format("{}: {}. {}", to_string(error.where), message,
                                   how_to_install("hip/hip_runtime.h")));
  }
}

}  // namespace kbench
