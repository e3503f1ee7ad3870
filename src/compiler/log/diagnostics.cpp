#include "diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "text.h"

namespace kbench {
namespace {

constexpr std::size_t kMostErrors = 20;
constexpr std::size_t kMostWarnings = 10;
constexpr std::size_t kMostNotes = 3;  // For each of those.
constexpr std::size_t kMostMessageBytes = 600;

std::string shortened(std::string_view text) {
  if (text.size() <= kMostMessageBytes) return std::string(text);
  std::size_t end = kMostMessageBytes;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // Keeps a UTF-8 character whole.
  return std::string(text.substr(0, end)) + "...";
}

// Each compiler wraps the text of an #error in its own way.
std::string_view unwrapped(std::string_view message) {
  for (const std::string_view prefix : {"#error directive: ", "#error "}) {
    if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
  }
  const bool is_quoted = message.starts_with('"') && message.find('"', 1) == message.size() - 1;
  return is_quoted ? message.substr(1, message.size() - 2) : message;
}

bool mentions_any(std::string_view message, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(message, part); });
}

Diagnostic query_error(const NameQuery& query, bool is_kernel, const std::string& message,
                       const ScannedText& source) {
  const std::string name =
      query.name.substr(0, is_kernel ? query.name.find('<') : query.name.size());
  const std::string last_part = name.substr(name.rfind(':') + 1);
  const bool is_unknown =
      mentions_any(message, {"undeclared", "not declared", "not been declared", "is undefined",
                             "no member", "not a member", "did you mean '"}) &&
      (!source.mentions(last_part) || name == query.name || contains(message, last_part));
  std::string cause;
  if (is_unknown) {
    cause = fmt::format("no {} named '{}' in this file", is_kernel ? "kernel" : "constant", name);
  } else if (!is_kernel) {
    return not_a_constant(query);
  } else if (mentions_any(message, {"kbench_not_a_kernel", "__global__ function"})) {
    cause = fmt::format("'{}' is not a kernel: declare it `__global__ void`", query.name);
  } else if (mentions_any(message, {"overload", "cannot determine which"})) {
    cause = fmt::format(
        "'{}' does not name one kernel: give a template the arguments that it declares, and give "
        "overloaded kernels different names",
        query.name);
  } else {
    cause = fmt::format("cannot use '{}' as a kernel: {}", query.name, message);
  }
  return {query.where, "error", cause};
}

// A file that was cut short swallows what kbench appends, and the log then misleads.
std::optional<Diagnostic> unclosed_brace(const std::vector<LogEntry>& log,
                                         const ScannedText& source) {
  const auto misses_brace = [&](const LogEntry& entry) {
    return !source.has_file(entry.main.where.file) && contains(entry.main.message, "expected") &&
           contains(entry.main.message, "}");
  };
  if (std::ranges::none_of(log, misses_brace)) return std::nullopt;
  std::vector<const Token*> open;
  for (const Token& token : source.tokens()) {
    if (token.text == "{") open.push_back(&token);
    if (token.text == "}" && !open.empty()) open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  const Location where = source.where(*open.back());
  return Diagnostic{where, "error", "the file ends before this '{' is closed",
                    quoted_line(source, where)};
}

std::string_view with_advice(std::string_view message) {
  if (!mentions_any(message, {"__hipPushCallConfiguration", "device-side kernel launch"})) {
    return message;
  }
  return "a kernel file cannot launch kernels itself: declare each launch with #pragma kbench "
         "launch";
}

const NameQuery* query_at(const Location& where, const CompileRequest& request) {
  const std::optional<QueryId> query = parse_query_file(where.file);
  if (!query) return nullptr;
  const std::vector<NameQuery>& queries = query->is_kernel ? request.kernels : request.constants;
  return query->index < queries.size() ? &queries[query->index] : nullptr;
}

// The entry and its notes, at the user's own lines. The first has no line if the log names none.
std::vector<Diagnostic> attributed(const LogEntry& entry, const CompileRequest& request,
                                   const ScannedText& source) {
  if (const std::optional<QueryId> query = failed_query(entry, request, source)) {
    const NameQuery& name = (query->is_kernel ? request.kernels : request.constants)[query->index];
    return {query_error(name, query->is_kernel, entry.main.message, source)};
  }
  std::vector<Diagnostic> group{entry.main};
  for (const Diagnostic& note : entry.notes) {
    if (const NameQuery* query = query_at(note.where, request)) {
      if (group.back().where.line == query->where.line) continue;
      group.push_back({query->where, "note", fmt::format("while compiling '{}'", query->name)});
    } else if (source.has_file(note.where.file)) {
      group.push_back(note);
    }
  }
  if (!source.has_file(entry.main.where.file)) {
    group[0].where = group.size() > 1 ? group[1].where : Location{source.main_file()};
    if (group.size() > 1) group.erase(group.begin() + 1);
  }
  group.resize(std::min(group.size(), 1 + kMostNotes));
  return group;
}

}  // namespace

std::optional<QueryId> failed_query(const LogEntry& entry, const CompileRequest& request,
                                    const ScannedText& source) {
  if (entry.main.severity != "error") return std::nullopt;
  // NVRTC quotes a name that it cannot lower, and gives no line for it.
  for (std::size_t i = 0; i < request.kernels.size(); ++i) {
    const std::string quoted = fmt::format("name expression was: \" {}\"", request.kernels[i].name);
    if (contains(entry.main.message, quoted)) return QueryId{true, i};
  }
  // A macro's text is blamed by some compilers, and the place where it is expanded by others.
  const bool is_users = source.has_file(entry.main.where.file);
  if (query_at(entry.main.where, request) != nullptr)
    return parse_query_file(entry.main.where.file);
  for (const Diagnostic& note : entry.notes) {
    if (query_at(note.where, request) != nullptr) {
      const std::optional<QueryId> query = parse_query_file(note.where.file);
      return is_users && query->is_kernel ? std::nullopt : query;
    }
    if (source.has_file(note.where.file) && !contains(note.message, "macro")) break;
  }
  return std::nullopt;
}

std::vector<Diagnostic> explain(const std::vector<LogEntry>& log, const CompileRequest& request,
                                const ScannedText& source) {
  if (std::optional<Diagnostic> brace = unclosed_brace(log, source)) return {std::move(*brace)};
  std::vector<Diagnostic> shown;
  std::set<std::string> seen;
  std::set<std::pair<std::string, int>> lines_of_failed_queries;
  const auto show = [&](const std::string& severity, std::size_t most) {
    for (const LogEntry& entry : log) {
      if (most == 0) break;
      if (entry.main.severity != severity) continue;
      if (severity == "warning" && !source.has_file(entry.main.where.file)) continue;
      const std::optional<QueryId> query = failed_query(entry, request, source);
      if (query && !query->is_kernel && request.constants[query->index].may_be_absent) continue;
      std::vector<Diagnostic> group = attributed(entry, request, source);
      const Diagnostic& first = group.front();
      // Errors with no line of the user's, and more errors about one name, follow from the first.
      const bool is_echo = first.where.line == 0 || contains(first.message, "required type 'void'");
      if (is_echo && !shown.empty()) continue;
      if (lines_of_failed_queries.contains({first.where.file, first.where.line})) continue;
      if (query) lines_of_failed_queries.emplace(first.where.file, first.where.line);
      if (!seen.insert(to_string(first.where) + first.message).second) continue;
      for (Diagnostic& diagnostic : group) {
        diagnostic.message = shortened(with_advice(unwrapped(diagnostic.message)));
        diagnostic.source_line = quoted_line(source, diagnostic.where);
        shown.push_back(std::move(diagnostic));
      }
      --most;
    }
  };
  show("error", kMostErrors);
  show("warning", kMostWarnings);
  return shown;
}

std::string quoted_line(const ScannedText& source, const Location& where) {
  return shortened(source.text_at(where));
}

Diagnostic not_a_constant(const NameQuery& constant) {
  return {constant.where, "error",
          fmt::format("'{}' is not a number that is known at compile time", constant.name)};
}

}  // namespace kbench
