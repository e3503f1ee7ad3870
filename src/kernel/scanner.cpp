#include "kbench/kernel/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <charconv>

#include "kbench/core/ascii.h"

namespace kbench {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kContinuation = "\\\n";

// Gives the text's characters without its continuations, and newlines after its end.
struct Cursor {
  std::string_view text;
  bool joins_lines = true;
  std::size_t next = 0;
  std::size_t end = 0;  // Of what was taken.

  [[nodiscard]] bool at_end() const { return next == text.size(); }
  [[nodiscard]] char peek() const { return at_end() ? '\n' : text[next]; }

  void jump_to(std::size_t offset) {
    next = end = std::min(offset, text.size());
    while (peek() == '\\' && joins_lines && text.substr(next, 2) == kContinuation) next += 2;
  }

  char take() {
    const char c = peek();
    jump_to(next + 1);
    return c;
  }

  // Takes all of it, or nothing.
  bool take(std::string_view wanted) {
    Cursor ahead = *this;
    for (const char c : wanted) {
      if (ahead.take() != c) return false;
    }
    *this = ahead;
    return true;
  }
};

enum class Item { token, space, line_end, left_open };

// Inside a raw string a backslash continues nothing, so this reads the text as it is written.
std::optional<Item> read_raw_string(Cursor& cursor) {
  constexpr std::size_t kLongestDelimiter = 16;
  for (const std::string_view prefix : {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""}) {
    Cursor ahead = cursor;
    if (!ahead.take(prefix)) continue;
    const std::string_view start = ahead.text.substr(ahead.end, kLongestDelimiter + 1);
    const std::size_t length = start.find('(');
    if (length == kNowhere) break;
    const std::string closer = fmt::format("){}\"", start.substr(0, length));
    const std::size_t close = ahead.text.find(closer, ahead.end + length);
    cursor.jump_to(close == kNowhere ? close : close + closer.size());
    return close == kNowhere ? Item::left_open : Item::token;
  }
  return std::nullopt;
}

// An open quote stops at the line's end, since dead code and #error may hold a lone apostrophe.
void read_quoted(Cursor& cursor, char quote) {
  while (cursor.peek() != '\n') {
    const char c = cursor.take();
    if (c == quote) return;
    if (c == '\\' && cursor.peek() != '\n') cursor.take();
  }
}

void read_number(Cursor& cursor) {
  for (Cursor ahead = cursor;; cursor = ahead) {
    const char c = ahead.take();
    if (!is_name_part(c) && c != '.' && (c != '\'' || !is_name_part(ahead.peek()))) return;
  }
}

Item read_item(Cursor& cursor) {
  const char first = cursor.peek();
  if (first == 'R' || first == 'L' || first == 'u' || first == 'U') {
    if (const std::optional<Item> raw = read_raw_string(cursor)) return *raw;
  }
  cursor.take();
  if (ascii::is_space(first)) return first == '\n' ? Item::line_end : Item::space;
  if (first == '/' && cursor.take("/")) {
    while (cursor.peek() != '\n') cursor.take();
    return Item::space;
  }
  if (first == '/' && cursor.take("*")) {
    while (!cursor.at_end()) {
      if (cursor.take() == '*' && cursor.take("/")) return Item::space;
    }
    return Item::left_open;
  }
  if (first == '"' || first == '\'') read_quoted(cursor, first);
  if (ascii::is_digit(first)) read_number(cursor);
  while (is_name_start(first) && is_name_part(cursor.peek())) cursor.take();
  if (first == '<') cursor.take("<<");
  if (first == '#') cursor.take("#");
  if (first == ':' || first == '%') cursor.take(":");
  return Item::token;
}

}  // namespace

bool is_name_start(char c) { return is_name_part(c) && !ascii::is_digit(c); }

bool is_name_part(char c) {
  return ascii::is_word(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    const auto byte = static_cast<unsigned char>(c);
    literal += byte < ' ' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  return literal + '"';
}

// Knows the escapes that kbench and compilers write in a file's name.
std::string literal_content(std::string_view literal) {
  std::string content;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    unsigned code = static_cast<unsigned char>(literal[at]);
    if (code == '\\') {
      const std::string_view digits = literal.substr(++at, 3);
      code = digits[0] == 'n' ? '\n' : static_cast<unsigned char>(digits[0]);
      if (std::from_chars(digits.begin(), digits.end(), code, 8).ptr == digits.end()) at += 2;
    }
    content += static_cast<char>(code);
  }
  return content;
}

std::string line_mark(const Location& where) {
  return fmt::format("#line {} {}\n", std::max(where.line, 1), string_literal(where.file));
}

bool LogicalLine::reads_a_file() const {
  const std::string_view name = directive();
  return name == "include" || name == "include_next" || name == "import" || name == "embed";
}

std::string_view LogicalLine::word(std::size_t index) const {
  return index < tokens.size() ? tokens[index].text : "";
}

std::string LogicalLine::text_from(std::size_t index) const {
  std::string joined;
  for (std::size_t at = index; at < tokens.size(); ++at) {
    if (at > index && tokens[at].space_before) joined += ' ';
    joined += tokens[at].text;
  }
  return joined;
}

ScannedText::ScannedText(std::string_view text, Form form) : text_(text) {
  while (line_starts_.back() < text.size()) {
    line_starts_.push_back(std::min(text.find('\n', line_starts_.back()), text.size() - 1) + 1);
  }
  split_tokens(form);
  follow_marks(form);
}

void ScannedText::split_tokens(Form form) {
  int line = 1;
  const auto advance_to = [&](std::size_t offset) {
    while (line_starts_[line] <= offset) ++line;
    return line;
  };
  std::vector<std::size_t> token_starts{0};
  Cursor cursor{text_, form == Form::as_written};
  for (cursor.jump_to(0); cursor.end < text_.size(); token_starts.push_back(tokens_.size())) {
    const std::size_t line_begin = cursor.end;
    const int first = advance_to(line_begin);
    for (Item before = Item::space, item{}; before != Item::line_end; before = item) {
      const std::size_t begin = cursor.next;
      item = read_item(cursor);
      if (item == Item::space || item == Item::line_end) continue;
      Token token{text_.substr(begin, cursor.end - begin), begin, cursor.end, advance_to(begin),
                  before == Item::space};
      if (cursor.joins_lines && token.text.find(kContinuation) != kNowhere) {
        boost::erase_all(joined_tokens_.emplace_back(token.text), kContinuation);
        token.text = joined_tokens_.back();
      }
      if (item == Item::token) tokens_.push_back(token);
      if (item == Item::left_open) left_open_ = token;
    }
    lines_.push_back(
        {text_.substr(line_begin, cursor.end - line_begin), first, advance_to(cursor.end - 1)});
  }
  // Only now has tokens_ stopped moving.
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    lines_[i].tokens = {tokens_.data() + token_starts[i], tokens_.data() + token_starts[i + 1]};
  }
}

void ScannedText::follow_marks(Form form) {
  const std::size_t at = form == Form::as_written ? 2 : 1;
  Mark mark;
  for (const LogicalLine& line : lines_) {
    const std::string_view digits = line.word(at);
    const bool is_mark = form == Form::as_written
                             ? line.directive() == "line"
                             : line.is_directive() && !digits.empty() && ascii::is_digit(digits[0]);
    if (!is_mark) {
      mark.last = line.last;
      continue;
    }
    if (line.first > 1) marks_.push_back(mark);
    mark = {line.last + 1, line.last, mark.file, 0};
    std::from_chars(digits.begin(), digits.end(), mark.number);
    if (line.word(at + 1).starts_with('"')) {
      mark.file = *files_.insert(literal_content(line.word(at + 1))).first;
    }
  }
  marks_.push_back(mark);
  if (files_.empty()) files_.emplace();
}

bool ScannedText::mentions(std::string_view part) const {
  return std::ranges::any_of(tokens_, [&](const Token& token) {
    return token.is_name() && token.text.find(part) != kNowhere;
  });
}

const ScannedText::Mark& ScannedText::mark_of(const Token& token) const {
  return *--std::ranges::upper_bound(marks_.begin() + 1, marks_.end(), token.line, {},
                                     &Mark::first);
}

Location ScannedText::where(const Token& token) const {
  const Mark& mark = mark_of(token);
  return {std::string(mark.file),
          static_cast<int>(std::int64_t{mark.number} + token.line - mark.first)};
}

std::string_view ScannedText::text_at(const Location& where) const {
  for (const Mark& mark : marks_) {
    const std::int64_t line = std::int64_t{where.line} - mark.number + mark.first;
    if (where.line == 0 || line < mark.first || line > mark.last || mark.file != where.file)
      continue;
    const std::string_view rest = text_.substr(line_starts_[line - 1]);
    return rest.substr(0, rest.find('\n'));
  }
  return {};
}

}  // namespace kbench
