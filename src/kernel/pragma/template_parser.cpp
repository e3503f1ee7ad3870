#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "kbench/core/limits.h"
#include "kbench/kernel/code_tokens.h"
#include "pragma_parser.h"
#include "pragma_text.h"

namespace kbench {
namespace {

// Such as `unsigned int`, `const float*` and `tile::Shape`.
bool spells_a_type(std::string_view text) {
  while (text.ends_with('*') || text.ends_with(' ')) text.remove_suffix(1);
  const std::vector<std::string_view> words = split_outside_brackets(text, " ");
  return !words.empty() && std::all_of(words.begin(), words.end(), is_qualified_name) &&
         std::ranges::none_of(words, [](std::string_view word) {
           return is_among(
               word, {"sizeof", "not", "compl", "and", "or", "xor", "bitand", "bitor", "not_eq"});
         });
}

// Whether a `>` before this text ends a template's arguments, and is no comparison.
bool may_follow_template(std::string_view rest) {
  rest = ascii::trim(rest);
  return rest.empty() || rest.starts_with("::") || rest[0] == ',' || rest[0] == '>' ||
         rest[0] == '*';
}

// Splits at the commas that are outside both brackets and inner templates.
std::vector<std::string_view> split_template_arguments(std::string_view text) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> ends_at_opening;
  int depth = 0;
  char previous = ' ';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view rest = text.substr(at + 1);
    if (c == '(' || c == ')') depth += c == '(' ? 1 : -1;
    if (depth > 0) continue;
    if (c == ',') ends.push_back(at);
    if (c == '<' && is_name_part(previous) && !rest.starts_with('<') && !rest.starts_with('=')) {
      ends_at_opening.push_back(ends.size());
    }
    if (c == '>' && !ends_at_opening.empty() && may_follow_template(rest)) {
      ends.resize(ends_at_opening.back());
      ends_at_opening.pop_back();
    }
    if (c != ' ') previous = c;
  }
  if (!ascii::trim(text).empty()) ends.push_back(text.size());

  std::vector<std::string_view> arguments;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    arguments.push_back(ascii::trim(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return arguments;
}

class TemplateParser {
 public:
  explicit TemplateParser(const Location& where) : where_(where) {}

  void add_list(std::string_view text, int depth) {
    if (depth > limits::kExpressionDepth) {
      throw InputError(where_,
                       fmt::format("templates nest more than {} deep", limits::kExpressionDepth));
    }
    add_text("<");
    std::string_view separator;
    for (const std::string_view argument : split_template_arguments(text)) {
      add_text(std::exchange(separator, ", "));
      add_argument(argument, depth);
    }
    add_text(">");
  }

  std::vector<TemplatePiece> take() { return std::move(pieces_); }

 private:
  void add_text(std::string_view text) { pieces_.emplace_back(std::string(text)); }

  void add_argument(std::string_view text, int depth) {
    const std::size_t open = text.find('<');
    const std::size_t close = text.rfind('>');
    if (const auto of_tensor = parse_dtype_of(text)) {
      pieces_.emplace_back(*of_tensor);
    } else if (is_qualified_name(text)) {
      pieces_.emplace_back(BareName{std::string(text)});
    } else if (spells_a_type(text)) {
      add_text(text);
    } else if (open < close && close != std::string_view::npos &&
               spells_a_type(text.substr(0, open)) && may_follow_template(text.substr(close + 1))) {
      add_text(ascii::trim(text.substr(0, open)));
      add_list(text.substr(open + 1, close - open - 1), depth + 1);
      add_text(text.substr(close + 1));
    } else {
      pieces_.emplace_back(Expression::parse(text, where_));
    }
  }

  const Location& where_;
  std::vector<TemplatePiece> pieces_;
};

}  // namespace

std::vector<TemplatePiece> parse_template_arguments(std::string_view text, const Location& where) {
  TemplateParser parser(where);
  parser.add_list(text, 1);
  return parser.take();
}

}  // namespace kbench
