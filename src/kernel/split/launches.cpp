#include "launches.h"

namespace kbench::split {
namespace {

// Keeps the time in proportion to the text, whatever that holds.
constexpr std::size_t kLongestLaunchPart = 1024;

// How many tokens spell `<<<` here. nvcc also takes `<< <`, which some editors write.
std::size_t chevron_tokens(const CodeTokens& code, std::size_t i) {
  if (code.text(i - 1) == "operator") return 0;
  if (code.text(i) == "<<<") return 1;
  return code.text(i) == "<" && code.text(i + 1) == "<" && code.text(i + 2) == "<" ? 3 : 0;
}

// The first `>` of `>>>`.
std::size_t configuration_end(const CodeTokens& code, std::size_t first) {
  for (std::size_t i = first; i < first + kLongestLaunchPart; i = code.group_end(i) + 1) {
    if (is_among(code.text(i), {";", ")", "}", ""}) || chevron_tokens(code, i) > 0) break;
    if (code.text(i) == ">" && code.text(i + 1) == ">" && code.text(i + 2) == ">" &&
        code.text(i + 3) != ">") {
      return i;
    }
  }
  return kNoToken;
}

// What opens the `)`, `]` or `>` at `close`.
std::size_t opening_of(const CodeTokens& code, std::size_t close) {
  const bool is_angle = code.text(close) == ">";
  int brackets = 0;
  int angles = 0;
  for (std::size_t i = close; i != kNoToken && close - i < kLongestLaunchPart; --i) {
    const std::string_view word = code.text(i);
    if (is_among(word, {")", "]"})) ++brackets;
    if (is_among(word, {"(", "["})) --brackets;
    if (word == ";" || brackets < 0 || chevron_tokens(code, i) > 0) break;
    if (is_angle && brackets == 0 && word == ">") ++angles;
    if (is_angle && brackets == 0 && word == "<" && code.text(i - 1) != "<" &&
        code.text(i + 1) != "<") {
      --angles;
    }
    if (brackets == 0 && angles == 0) return i;
  }
  return kNoToken;
}

bool is_operand_name(const CodeTokens& code, std::size_t i) {
  return i < code.size() && code.token(i).is_name() &&
         !is_among(code.text(i), {"if", "else", "for", "while", "do", "return", "constexpr"});
}

// Where the expression that names the kernel starts: `k`, `a::k<T>`, `k_##n`, `(*p)`, `s.table[i]`.
std::size_t kernel_start(const CodeTokens& code, std::size_t end) {
  for (std::size_t i = end - 1; i != kNoToken && end - i < kLongestLaunchPart; --i) {
    if (is_among(code.text(i), {")", "]", ">"})) {
      i = opening_of(code, i);
      if (i == kNoToken) break;
      if (code.text(i) == "(" && !is_operand_name(code, i - 1) && code.text(i - 1) != ">") return i;
      continue;
    }
    if (code.text(i - 1) == "template") --i;
    if (code.text(i - 1) == ">" && code.text(i - 2) == "-") {
      i -= 2;
    } else if (is_among(code.text(i - 1), {"::", "##", "."})) {
      --i;
      if (code.text(i) == "::" && !is_operand_name(code, i - 1) && code.text(i - 1) != ">")
        return i;
    } else {
      return i;
    }
  }
  return kNoToken;
}

}  // namespace

void rewrite_launches(const CodeTokens& code, Edits& edits) {
  for (std::size_t i = 1; i < code.size(); ++i) {
    const std::size_t chevron = chevron_tokens(code, i);
    if (chevron == 0) continue;
    const std::size_t close = configuration_end(code, i + chevron);
    const std::size_t start = close == kNoToken ? kNoToken : kernel_start(code, i);
    if (start == kNoToken) continue;
    // A macro may leave the arguments to its user.
    const std::size_t last = code.group_end(close + 3);
    const bool has_arguments = code.text(close + 3) == "(" && last < code.size();
    for (std::size_t at = start; at < i + chevron; ++at) edits.replace(code.token(at), "");
    edits.replace(code.token(i), has_arguments ? "(_K(" : "_K(");
    edits.replace(code.token(close), ")");
    edits.replace(code.token(close + 1), ",");
    edits.replace(code.token(close + 2), code.joined(start, i));
    if (has_arguments) edits.append(code.token(last), ")");
    i = close;
  }
}

}  // namespace kbench::split
