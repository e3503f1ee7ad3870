#pragma once

#include <map>
#include <string>

#include "parse/parsed_source.h"

namespace kbench::split {

// Changes to a source's tokens. Lines keep their numbers, and what is erased leaves spaces.
class Edits {
 public:
  explicit Edits(const ParsedSource& source);

  void replace(const Token& token, std::string text);
  void append(const Token& token, std::string_view text);
  // From `first` up to `end`, with the pragmas among them. Other directives stay.
  void erase(const CodeTokens& code, std::size_t first, std::size_t end);
  // The same for the inside of a body, which spares another #if branch's head of the function.
  void erase_inside(const CodeTokens& code, std::size_t open);

  [[nodiscard]] bool is_erased(const Token& token) const { return erased_[index_of(token)]; }
  [[nodiscard]] std::string result() const;

 private:
  [[nodiscard]] std::size_t index_of(const Token& token) const {
    return &token - source_.text.tokens().data();
  }

  const ParsedSource& source_;
  std::vector<bool> must_stay_;  // These two are by the source's token.
  std::vector<bool> erased_;
  std::map<std::size_t, std::string> replacements_;
};

}  // namespace kbench::split
