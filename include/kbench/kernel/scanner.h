#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kbench/core/error.h"

// The one scanner of C++. It takes time in proportion to the text's length, whatever that holds.
namespace kbench {

bool is_name_start(char c);
bool is_name_part(char c);

// From text to a literal with its quotes, and back.
std::string string_literal(std::string_view text);
std::string literal_content(std::string_view literal);

// The #line directive that puts the next line at `where`.
std::string line_mark(const Location& where);

// A name, a number, a literal or punctuation, which is one character but for `::`, `##`, `%:` and
// `<<<`.
struct Token {
  std::string_view text;  // Without continuations.
  std::size_t begin = 0;  // Offsets in the scanned text.
  std::size_t end = 0;
  int line = 0;               // In the scanned text, whatever its #line marks say.
  bool space_before = false;  // A comment or a line's end counts as space.

  [[nodiscard]] bool is_name() const { return is_name_start(text.front()) && !is_string(); }
  [[nodiscard]] bool is_string() const { return text.ends_with('"'); }
};

// What the preprocessor sees as a line: continuations, comments and raw strings may span several.
struct LogicalLine {
  std::string_view text;  // As written, with its last newline.
  int first = 0;
  int last = 0;
  std::span<const Token> tokens;

  [[nodiscard]] bool is_directive() const { return word(0) == "#" || word(0) == "%:"; }
  // The word after `#`, or nothing.
  [[nodiscard]] std::string_view directive() const { return is_directive() ? word(1) : ""; }
  [[nodiscard]] bool reads_a_file() const;
  // A token's text, or nothing past the end.
  [[nodiscard]] std::string_view word(std::size_t index) const;
  // The tokens from `index` on, without comments or continuations.
  [[nodiscard]] std::string text_from(std::size_t index) const;
};

// Text, which must outlive this, split into lines of tokens.
class ScannedText {
 public:
  // The preprocessor's output has no continuations, and marks its lines as `# 12 "file"`.
  enum class Form { as_written, preprocessed };

  explicit ScannedText(std::string_view text, Form form = Form::as_written);
  ScannedText(const ScannedText&) = delete;
  ScannedText& operator=(const ScannedText&) = delete;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  [[nodiscard]] const std::vector<LogicalLine>& lines() const { return lines_; }
  // The comment or raw string that is still open where the text ends.
  [[nodiscard]] const std::optional<Token>& left_open() const { return left_open_; }
  // Whether a name, outside comments and literals, has this in it.
  [[nodiscard]] bool mentions(std::string_view part) const;

  // These follow the #line marks. Text before the first is in a file without a name.
  [[nodiscard]] std::string_view file_of(const Token& token) const { return mark_of(token).file; }
  [[nodiscard]] Location where(const Token& token) const;
  [[nodiscard]] std::string main_file() const { return std::string(marks_.front().file); }
  [[nodiscard]] bool has_file(std::string_view file) const { return files_.contains(file); }
  // Empty if there is no such line.
  [[nodiscard]] std::string_view text_at(const Location& where) const;

 private:
  // The text's lines from `first` to `last` are those of `file` from `number` on.
  struct Mark {
    int first = 1;
    int last = 0;
    std::string_view file;
    int number = 1;
  };
  void split_tokens(Form form);
  void follow_marks(Form form);
  [[nodiscard]] const Mark& mark_of(const Token& token) const;

  std::string_view text_;
  std::vector<std::size_t> line_starts_{0};  // The last is the text's end.
  std::vector<Token> tokens_;
  std::deque<std::string> joined_tokens_;  // The text of those that a continuation splits.
  std::vector<LogicalLine> lines_;
  std::optional<Token> left_open_;
  std::set<std::string, std::less<>> files_;
  std::vector<Mark> marks_;
};

}  // namespace kbench
