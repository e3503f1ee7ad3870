#include "conditionals.h"

#include <algorithm>
#include <utility>

#include "kbench/core/limits.h"
#include "kbench/kernel/code_tokens.h"

namespace kbench {
namespace {

Reach opposite(Reach reach) {
  if (reach == Reach::never) return Reach::surely;
  return reach == Reach::surely ? Reach::never : Reach::unknown;
}

// Knows literals, and what !, && and || make of them.
Reach reach_of_words(const CodeTokens& code, std::size_t first, std::size_t end, int depth) {
  if (first >= end || depth > limits::kExpressionDepth) return Reach::unknown;
  Reach any = Reach::never;
  Reach all = Reach::surely;
  std::size_t start = first;
  const auto add_operand = [&](std::size_t stop) {
    all = std::min(all, reach_of_words(code, start, stop, depth + 1));
  };
  for (std::size_t i = first; i < end; i = code.group_end(i) + 1) {
    const std::string_view word = code.text(i);
    if (word == "?") return Reach::unknown;
    const bool is_pair = is_among(word, {"&", "|"}) && code.text(i + 1) == word;
    if (!is_pair && !is_among(word, {"and", "or"})) continue;
    add_operand(i);
    if (is_among(word, {"|", "or"})) any = std::max(any, std::exchange(all, Reach::surely));
    start = (is_pair ? ++i : i) + 1;
  }
  if (start > first) {
    add_operand(end);
    return std::max(any, all);
  }
  const std::string_view word = code.text(first);
  if (is_among(word, {"!", "not"}))
    return opposite(reach_of_words(code, first + 1, end, depth + 1));
  if (code.group_end(first) + 1 != end) return Reach::unknown;
  if (word == "(") return reach_of_words(code, first + 1, end - 1, depth + 1);
  if (word == "false" || word.find_first_not_of('0') == word.npos) return Reach::never;
  return word == "true" || (word[0] >= '1' && word[0] <= '9') ? Reach::surely : Reach::unknown;
}

// With another value it is a default, which --define may replace.
bool next_defines_as_flag(const ScannedText& file, const LogicalLine& line,
                          std::string_view macro) {
  const LogicalLine* const end = file.lines().data() + file.lines().size();
  const LogicalLine* next =
      std::find_if(&line + 1, end, [](const LogicalLine& one) { return !one.tokens.empty(); });
  return next != end && next->directive() == "define" && next->word(2) == macro &&
         is_among(next->text_from(3), {"", "1"});
}

bool may_be_predefined(std::string_view macro) {
  const auto starts = [&](std::string_view start) { return macro.starts_with(start); };
  return std::ranges::any_of(Words{"__HIP", "__CUDA", "__AMD", "__gfx", "__GFX"}, starts) ||
         is_among(macro, {"KBENCH_AMD", "KBENCH_NVIDIA", "KBENCH_CPU"});
}

}  // namespace

bool opens_conditional(const LogicalLine& line) {
  return is_among(line.directive(), {"if", "ifdef", "ifndef"});
}

bool is_alternative(const LogicalLine& line) {
  return line.directive() == "else" || line.directive().starts_with("elif");
}

Reach reach_of_condition(const LogicalLine& line) {
  if (line.directive() == "else") return Reach::surely;
  if (!is_among(line.directive(), {"if", "elif"})) return Reach::unknown;
  std::vector<const Token*> words;
  for (const Token& token : line.tokens.subspan(2)) words.push_back(&token);
  const CodeTokens code(std::move(words));
  return reach_of_words(code, 0, code.size(), 0);
}

std::string_view undefined_macro(const LogicalLine& line) {
  if (line.directive() == "ifndef") return line.word(2);
  if (line.directive() != "if" || line.word(2) != "!" || line.word(3) != "defined") return "";
  if (line.tokens.size() == 5) return line.word(4);
  return line.tokens.size() == 7 && line.word(4) == "(" ? line.word(5) : "";
}

void Conditionals::read(const ScannedText& file, const LogicalLine& line,
                        std::string_view file_guard) {
  if (opens_conditional(line)) {
    open_.push_back({reach()});
    enter_branch(reach_of_opening(file, line, file_guard));
  } else if (!open_.empty() && is_alternative(line)) {
    enter_branch(reach_of_condition(line));
  } else if (!open_.empty() && line.directive() == "endif") {
    open_.pop_back();
  } else if (reach() != Reach::never && line.directive() == "define") {
    (reach() == Reach::unknown ? maybe_defined_ : defined_).insert(line.word(2));
  } else if (reach() != Reach::never && line.directive() == "undef") {
    if (defined_.erase(line.word(2)) > 0 && reach() == Reach::unknown) {
      maybe_defined_.insert(line.word(2));
    }
  }
}

void Conditionals::enter_branch(Reach condition) {
  Open& last = open_.back();
  last.reach = std::min(last.rest, condition);
  last.rest = std::min(last.rest, opposite(condition));
}

Reach Conditionals::reach_of_opening(const ScannedText& file, const LogicalLine& line,
                                     std::string_view file_guard) const {
  const std::string_view macro = undefined_macro(line);
  if (macro.empty()) return reach_of_condition(line);
  if (macro.data() == file_guard.data()) return Reach::surely;
  if (!next_defines_as_flag(file, line, macro)) return Reach::unknown;
  if (defined_.contains(macro)) return Reach::never;
  const bool is_first = !maybe_defined_.contains(macro) && !may_be_predefined(macro);
  return is_first ? Reach::behind_guard : Reach::unknown;
}

}  // namespace kbench
