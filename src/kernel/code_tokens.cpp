#include "kbench/kernel/code_tokens.h"

namespace kbench {
namespace {

std::vector<const Token*> tokens_outside_directives(const ScannedText& source) {
  std::vector<const Token*> tokens;
  for (const LogicalLine& line : source.lines()) {
    if (line.is_directive()) continue;
    for (const Token& token : line.tokens) tokens.push_back(&token);
  }
  return tokens;
}

}  // namespace

CodeTokens::CodeTokens(const ScannedText& source) : CodeTokens(tokens_outside_directives(source)) {}

CodeTokens::CodeTokens(std::vector<const Token*> tokens) : tokens_(std::move(tokens)) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < size(); ++i) {
    if (is_among(text(i), {"(", "[", "{"})) open.push_back(i);
    if (is_among(text(i), {")", "]", "}"}) && !open.empty()) {
      ends_[open.back()] = i;
      open.pop_back();
    }
    ends_.push_back(i);
  }
  for (const std::size_t unclosed : open) ends_[unclosed] = size();
}

std::string CodeTokens::joined(std::size_t first, std::size_t end) const {
  std::string result;
  for (std::size_t i = first; i < std::min(end, size()); ++i) {
    if (i > first && token(i).space_before) result += ' ';
    result += text(i);
  }
  return result;
}

std::size_t CodeTokens::find(std::size_t i, Words stops) const {
  while (i < size() && !is_among(text(i), stops)) i = group_end(i) + 1;
  return std::min(i, size());
}

std::size_t CodeTokens::statement_start(std::size_t i) const {
  while (i > 0 && !is_among(text(i - 1), {";", "{", "}"})) --i;
  return i;
}

}  // namespace kbench
