#include "checked_build.h"

#include <fmt/format.h>

#include "adapt/draft.h"
#include "cache/cached_translation.h"
#include "text.h"

namespace kbench {
namespace {

// As in `float sums[4]` or `Pack<T> packs[4]`. Anything more that it takes for one costs only time.
bool declares_array(const std::vector<Token>& tokens) {
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    const Token& type = tokens[i - 2];
    const bool may_end_type = type.is_name() ? type.text != "return" : type.text == ">";
    if (tokens[i].text == "[" && tokens[i - 1].is_name() && may_end_type) return true;
  }
  return false;
}

// For each square bracket, the index of its partner, or its own if it has none.
std::vector<std::size_t> partners_of_brackets(const std::vector<Token>& tokens) {
  std::vector<std::size_t> partners(tokens.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    partners[i] = i;
    if (tokens[i].text == "[") open.push_back(i);
    if (tokens[i].text != "]" || open.empty()) continue;
    std::swap(partners[i], partners[open.back()]);
    open.pop_back();
  }
  return partners;
}

class Subscripts {
 public:
  explicit Subscripts(const ScannedText& source)
      : source_(source), tokens_(source.tokens()), partners_(partners_of_brackets(tokens_)) {}

  // It follows each expression such as `a[i].b[j][k]` from its first name, which is where clang
  // puts it.
  [[nodiscard]] std::vector<ElementUse> element_uses() const {
    std::vector<ElementUse> uses;
    std::size_t line_start = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      if (i == 0 || token.line != tokens_[i - 1].line)
        line_start = source_.text().rfind('\n', token.begin) + 1;
      if (!token.is_name() || is_member(i) || gives_only_address(i)) continue;
      for (std::size_t at = i + 1; at < tokens_.size();) {
        int subscripts = 0;
        for (; at < tokens_.size() && partners_[at] > at; at = partners_[at] + 1) ++subscripts;
        if (subscripts > 0) {
          uses.push_back({source_.where(token), subscripts});
          uses.back().where.column = static_cast<int>(token.begin - line_start) + 1;
        }
        at += is(at, "-") ? 2 : 1;
        if (!is_member(at++)) break;
      }
    }
    return uses;
  }

  // For each statement such as `a[i] = b`. With a brace after the `=` it may be a declaration.
  [[nodiscard]] TokenEdits checks_of_assignments() const {
    TokenEdits edits;
    for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
      const std::size_t close = partners_[i + 1];
      if (tokens_[i].is_name() && is_listed(tokens_[i - 1].text, " ; { } ) else ") &&
          close > i + 1 && is(close + 1, "=") && !is(close + 2, "=") && !is(close + 2, "{")) {
        edits[i] = fmt::format("kbench_assigned({})", tokens_[i].text);
      }
    }
    return edits;
  }

 private:
  // An index before the start wraps round, and is no token's.
  [[nodiscard]] bool is(std::size_t at, std::string_view text) const {
    return at < tokens_.size() && tokens_[at].text == text;
  }

  [[nodiscard]] bool is_member(std::size_t name) const {
    return is(name - 1, ".") || is(name - 1, "::") || (is(name - 2, "-") && is(name - 1, ">"));
  }

  // Right kernels form addresses that they never use: `&a[i]`, `&(a[i])` or `float& b = a[i]`.
  [[nodiscard]] bool gives_only_address(std::size_t name) const {
    const std::size_t before = name - (is(name - 1, "(") ? 2 : 1);
    return (is(before, "&") && !is(before - 1, "&")) || (is(before, "=") && is(before - 2, "&"));
  }

  const ScannedText& source_;
  const std::vector<Token>& tokens_;
  std::vector<std::size_t> partners_;
};

}  // namespace

std::optional<CheckedBuild> build_with_checked_indices(const Backend& backend,
                                                       Translation translation,
                                                       const ScannedText& source) {
  if (!translation.target.is_emulated || translation.headers.machine ||
      !declares_array(source.tokens())) {
    return std::nullopt;
  }
  translation.checks_indices = true;
  const ScannedText plain(translation.source);
  translation.source = with_edits(plain, Subscripts(plain).checks_of_assignments());
  Translated translated = translate_with_cache(backend, translation);
  // A file may compile only as it was meant to, as with tight constraints on assembly.
  if (translated.binary.empty()) return std::nullopt;
  return CheckedBuild{std::move(translated.binary), std::move(translated.symbols),
                      Subscripts(ScannedText(translation.source)).element_uses()};
}

}  // namespace kbench
