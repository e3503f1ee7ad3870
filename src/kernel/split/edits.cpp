#include "edits.h"

namespace kbench::split {

Edits::Edits(const ParsedSource& source) : source_(source), erased_(source.text.tokens().size()) {
  for (const LogicalLine& line : source.text.lines()) {
    must_stay_.insert(must_stay_.end(), line.tokens.size(),
                      line.is_directive() && line.directive() != "pragma");
  }
}

void Edits::replace(const Token& token, std::string text) {
  replacements_[index_of(token)] = std::move(text);
}

void Edits::append(const Token& token, std::string_view text) {
  replacements_.try_emplace(index_of(token), token.text).first->second += text;
}

void Edits::erase(const CodeTokens& code, std::size_t first, std::size_t end) {
  end = std::min(end, code.size());
  if (first >= end) return;
  const std::size_t from = index_of(code.token(first));
  const bool is_in_macro = must_stay_[from];
  for (std::size_t i = from; i <= index_of(code.token(end - 1)); ++i) {
    if (is_in_macro || !must_stay_[i]) erased_[i] = true;
  }
}

void Edits::erase_inside(const CodeTokens& code, std::size_t open) {
  const Token& brace = code.token(open);
  const bool is_in_macro = must_stay_[index_of(brace)];
  for (std::size_t i = index_of(brace) + 1; i < index_of(code.token(code.group_end(open))); ++i) {
    const Token* conditional = source_.branches.left_out_at[i];
    const bool is_another_head = conditional != nullptr && conditional < &brace;
    if ((is_in_macro || !must_stay_[i]) && !is_another_head) erased_[i] = true;
  }
}

std::string Edits::result() const {
  const std::string_view text = source_.text.text();
  std::string result;
  std::size_t copied = 0;
  for (const Token& token : source_.text.tokens()) {
    const auto replacement = replacements_.find(index_of(token));
    if (!is_erased(token) && replacement == replacements_.end()) continue;
    result += text.substr(copied, token.begin - copied);
    const std::size_t column_kept_at = result.size() + (token.end - token.begin);
    if (!is_erased(token)) result += replacement->second;
    // A raw string or a continuation may put line ends inside a token.
    const std::string_view old = text.substr(token.begin, token.end - token.begin);
    for (auto lines = std::ranges::count(old, '\n'); lines > 0; --lines) result += "\\\n";
    if (is_erased(token)) result.resize(std::max(result.size(), column_kept_at), ' ');
    copied = token.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace kbench::split
