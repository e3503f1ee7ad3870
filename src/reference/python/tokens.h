#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace kbench::python {

struct Token {
  // A message is a string whose exact value is not worked out: an f-string, or one of bytes.
  enum class Kind { word, number, string, message, symbol, end };
  Kind kind = Kind::end;
  std::string text;
  int line = 1;

  [[nodiscard]] bool is(std::string_view spelling) const {
    return (kind == Kind::word || kind == Kind::symbol) && text == spelling;
  }
};

// A logical line. Its last token is of the kind `end`, and is not its only one.
struct Line {
  int indent = 0;
  std::vector<Token> tokens;
};

// Throws InputError for a string or a bracket that is never closed, and for input past a limit.
std::vector<Line> split_lines(std::string_view source, const std::string& path);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace kbench::python
