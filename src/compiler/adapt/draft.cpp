#include "draft.h"

#include <algorithm>

#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {

std::string with_edits(const ScannedText& source, const TokenEdits& edits) {
  const std::string_view text = source.text();
  std::string result;
  std::size_t copied = 0;
  for (const auto& [index, replacement] : edits) {
    const Token& token = source.tokens()[index];
    result.append(text.substr(copied, token.begin - copied)).append(replacement);
    // A raw string or a continuation may put line ends inside a token.
    for (auto lines = std::count(text.data() + token.begin, text.data() + token.end, '\n');
         lines > 0; --lines) {
      result += "\\\n";
    }
    copied = token.end;
  }
  return result.append(text.substr(copied));
}

bool is_clash(const Diagnostic& error) {
  // In the words of clang, g++ and NVRTC.
  return std::ranges::any_of(
      Words{"redefinition", "redeclar", "conflict", "ambigu", "already been", "overload",
            "different kind", "different exception", "different language", "after previous",
            "follows non-", "previous declaration", "incompatible with", "more than one instance",
            "exception specification", "typedef-name", "and later '", "does not name one kernel"},
      [&](std::string_view words) { return contains(error.message, words); });
}

Draft::Draft(const CompileRequest& refused, const std::vector<Diagnostic>& diagnostics)
    : request(refused), source(refused.source), declarations(declared_names(refused.source)) {
  const Diagnostic* error = nullptr;
  for (const Diagnostic& one : diagnostics) {
    if (one.severity != "note") error = one.severity == "error" ? &one : nullptr;
    if (error != nullptr) errors.emplace_back(error, one.where);
  }
}

bool Draft::covers(std::size_t first, std::size_t last, const Location& where) const {
  const Token& start = source.tokens()[first];
  return source.file_of(start) == where.file && source.where(start).line <= where.line &&
         where.line <= source.where(source.tokens()[last]).line;
}

bool Draft::has_error_at(const DeclaredName& declared, bool (*is_wanted)(const Diagnostic&)) const {
  return std::ranges::any_of(errors, [&](const auto& error) {
    return covers(declared.first, declared.head_last, error.second) && is_wanted(*error.first);
  });
}

bool Draft::is_in_host_function(const Location& where) const {
  return std::ranges::any_of(declarations, [&](const DeclaredName& one) {
    using enum DeclaredName::Kind;
    return (one.kind == host_function || one.kind == plain_function) &&
           covers(one.first, one.last, where);
  });
}

}  // namespace kbench
