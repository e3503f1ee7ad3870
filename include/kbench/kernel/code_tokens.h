#pragma once

#include <algorithm>
#include <initializer_list>

#include "kbench/kernel/scanner.h"

namespace kbench {

using Words = std::initializer_list<std::string_view>;

inline bool is_among(std::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

// The tokens outside directives, by index, with their brackets paired. `source` must outlive this.
class CodeTokens {
 public:
  explicit CodeTokens(const ScannedText& source);
  // Any other choice of its tokens, such as a macro's body.
  explicit CodeTokens(std::vector<const Token*> tokens);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  [[nodiscard]] const Token& token(std::size_t i) const { return *tokens_[i]; }
  // Nothing past the end.
  [[nodiscard]] std::string_view text(std::size_t i) const {
    return i < size() ? token(i).text : "";
  }
  // The tokens from `first` up to `end`, on one line.
  [[nodiscard]] std::string joined(std::size_t first, std::size_t end) const;

  // What closes the (, [ or { at `i`: size() if nothing does, and `i` itself for any other token.
  [[nodiscard]] std::size_t group_end(std::size_t i) const { return i < size() ? ends_[i] : i; }
  // The first of `stops` from `i` on that is outside brackets, or size().
  [[nodiscard]] std::size_t find(std::size_t i, Words stops) const;
  // The token after the last `;`, `{` or `}` before `i`.
  [[nodiscard]] std::size_t statement_start(std::size_t i) const;

 private:
  std::vector<const Token*> tokens_;
  std::vector<std::size_t> ends_;
};

}  // namespace kbench
