#include "dialect.h"

#include <algorithm>
#include <set>

#include "kbench/kernel/code_tokens.h"
#include "text.h"

namespace kbench {
namespace {

bool is_about_sides(const Diagnostic& error) {
  return is_clash(error) || contains(error.message, "not allowed in JIT mode");
}

std::optional<CompileRequest> edited_request(const Draft& draft, const TokenEdits& edits) {
  if (edits.empty()) return std::nullopt;
  CompileRequest request = draft.request;
  request.source = with_edits(draft.source, edits);
  return request;
}

std::vector<const DeclaredName*> host_functions_in_the_way(const Draft& draft) {
  using enum DeclaredName::Kind;
  std::set<std::string_view> on_device, refused;
  for (const DeclaredName& one : draft.declarations) {
    if (one.kind == device_function) on_device.insert(one.name);
    if (draft.has_error_at(one, is_about_sides)) refused.insert(one.name);
  }
  std::vector<const DeclaredName*> functions;
  bool is_needed = false;
  for (const DeclaredName& one : draft.declarations) {
    const bool is_refused = refused.contains(one.name);
    const bool has_twin = one.kind == plain_function && on_device.contains(one.name) && is_refused;
    if (one.kind != host_function && !has_twin) continue;
    functions.push_back(&one);
    is_needed |= is_refused;
  }
  return is_needed ? functions : std::vector<const DeclaredName*>();
}

}  // namespace

std::optional<CompileRequest> without_host_functions(const Draft& draft) {
  const std::vector<Token>& tokens = draft.source.tokens();
  std::vector<bool> is_erased(tokens.size());
  for (const DeclaredName* function : host_functions_in_the_way(draft)) {
    for (std::size_t i = function->first; i <= function->last; ++i) is_erased[i] = true;
  }
  TokenEdits edits;
  for (const LogicalLine& line : draft.source.lines()) {
    if (line.is_directive() && line.directive() != "pragma") continue;
    for (const Token& token : line.tokens) {
      const std::size_t index = &token - tokens.data();
      if (is_erased[index]) edits[index] = "";
    }
  }
  return edited_request(draft, edits);
}

std::optional<CompileRequest> with_deferred_assertions(const Draft& draft) {
  if (std::ranges::none_of(draft.errors, [](const auto& error) {
        return contains(error.first->message, "static assertion failed");
      })) {
    return std::nullopt;
  }
  const std::vector<Token>& tokens = draft.source.tokens();
  const auto is_literal = [](const Token& token) {
    return token.is_string() || is_among(token.text, {"false", "true", "0", "1", "!", "&", "="});
  };
  TokenEdits edits;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].text != "static_assert" || tokens[i + 1].text != "(") continue;
    std::size_t end = i + 2;
    while (end + 1 < tokens.size() && is_literal(tokens[end])) ++end;
    if (!is_among(tokens[end].text, {",", ")"})) continue;
    // A lambda in a template depends on its parameters.
    edits[i + 1] = "([] { return bool(";
    edits[end] = "); }()" + std::string(tokens[end].text);
  }
  return edited_request(draft, edits);
}

}  // namespace kbench
