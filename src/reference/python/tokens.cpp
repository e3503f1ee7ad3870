#include "python/tokens.h"

#include <algorithm>
#include <cctype>

#include "kbench/core/error.h"
#include "kbench/core/limits.h"

namespace kbench::python {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || c == '_' || std::isalnum(byte) != 0;
}

std::string with_plain_line_ends(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  std::string text;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source.substr(i, 2) != "\r\n") text += source[i] == '\r' ? '\n' : source[i];
  }
  return text + '\n';
}

class Scanner {
 public:
  Scanner(std::string_view source, std::string path)
      : text_(with_plain_line_ends(source)), path_(std::move(path)) {}

  std::vector<Line> scan() {
    while (at_ < text_.size()) step();
    if (!open_lines_.empty()) fail(open_lines_.back(), "this bracket is never closed");
    finish_line();
    return std::move(lines_);
  }

 private:
  using Kind = Token::Kind;

  [[noreturn]] void fail(int line, const std::string& cause) const {
    throw InputError({path_, line}, cause);
  }
  [[nodiscard]] bool sees(std::string_view what) const {
    return text_.compare(at_, what.size(), what) == 0;
  }

  void step() {
    const char c = text_[at_];
    if (c == '#') {
      at_ = text_.find('\n', at_);
    } else if (sees("\\\n")) {
      at_ += 2;
      ++line_;
    } else if (c == '\n') {
      if (open_lines_.empty()) finish_line();
      ++at_;
      ++line_;
    } else if (c == ' ' || c == '\t' || c == '\f') {
      ++at_;
      if (!current_.tokens.empty() || c == '\f') return;
      current_.indent += c == '\t' ? 8 - current_.indent % 8 : 1;
    } else {
      if (++token_count_ > limits::kReferenceTokens) {
        fail(line_,
             "more than the limit of " + std::to_string(limits::kReferenceTokens) + " tokens");
      }
      const int line = line_;
      current_.tokens.emplace_back(read_token()).line = line;
    }
  }

  void finish_line() {
    if (!current_.tokens.empty()) {
      current_.tokens.push_back({.line = line_});
      lines_.push_back(std::move(current_));
    }
    current_ = {};
  }

  Token read_token() {
    const char c = text_[at_];
    if (is_quote(c)) return read_string("");
    if (is_digit(c) || (c == '.' && is_digit(text_[at_ + 1]))) return read_number();
    if (is_word_character(c)) return read_word();
    return {Kind::symbol, read_symbol()};
  }

  std::string read_symbol() {
    for (const std::string_view symbol :
         {"...", "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "->"}) {
      if (sees(symbol)) return take(symbol.size());
    }
    const char c = text_[at_];
    if (c == '(' || c == '[' || c == '{') {
      open_lines_.push_back(line_);
      if (static_cast<int>(open_lines_.size()) > limits::kExpressionDepth) {
        fail(line_,
             "brackets nest deeper than the limit of " + std::to_string(limits::kExpressionDepth));
      }
    } else if (c == ')' || c == ']' || c == '}') {
      if (open_lines_.empty()) fail(line_, std::string("unmatched '") + c + "'");
      open_lines_.pop_back();
    } else if (text_[at_ + 1] == '=') {
      return take(2);
    }
    return take(1);
  }

  std::string take(std::size_t count) {
    at_ += count;
    return text_.substr(at_ - count, count);
  }

  Token read_word() {
    std::string word;
    while (is_word_character(text_[at_])) word += text_[at_++];
    const bool prefix = word.size() <= 2 && word.find_first_not_of("rRbBfFuU") == std::string::npos;
    return prefix && is_quote(text_[at_]) ? read_string(word) : Token{Kind::word, word};
  }

  Token read_number() {
    std::string number;
    for (;; ++at_) {
      const auto c = static_cast<char>(std::tolower(static_cast<unsigned char>(text_[at_])));
      const bool signs_exponent =
          (c == '+' || c == '-') && !number.starts_with("0x") && number.ends_with('e');
      if (!is_word_character(c) && c != '.' && !signs_exponent) return {Kind::number, number};
      if (c != '_') number += c;
    }
  }

  // Strings that matter are modes and equations, so one with an escape is only a message.
  Token read_string(const std::string& prefix) {
    const int first_line = line_;
    const std::string quote = take(sees(std::string(3, text_[at_])) ? 3 : 1);
    Token token{prefix.find_first_of("bBfF") == std::string::npos ? Kind::string : Kind::message};
    while (!sees(quote)) {
      if (at_ + 2 >= text_.size() || (sees("\n") && quote.size() == 1)) {
        fail(first_line, "this string is never closed");
      }
      if (sees("\\") || static_cast<unsigned char>(text_[at_]) >= 0x80) token.kind = Kind::message;
      if (sees("\\")) token.text += text_[at_++];
      if (sees("\n")) ++line_;
      token.text += text_[at_++];
    }
    at_ += quote.size();
    return token;
  }

  std::string text_;
  std::string path_;
  std::size_t at_ = 0;
  std::size_t token_count_ = 0;
  int line_ = 1;
  std::vector<int> open_lines_;
  Line current_;
  std::vector<Line> lines_;
};

}  // namespace

std::vector<Line> split_lines(std::string_view source, const std::string& path) {
  return Scanner(source, path).scan();
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace kbench::python
