#include "spaces.h"

#include <algorithm>
#include <boost/locale/utf.hpp>

#include "kbench/core/ascii.h"
#include "kbench/kernel/code_tokens.h"
#include "literals.h"

namespace kbench {
namespace {

struct OddSpace {
  TextSpan bytes;
  bool has_width = false;
};

std::vector<OddSpace> odd_spaces(std::string_view text) {
  std::vector<OddSpace> found;
  for (const char* next = text.begin(); next != text.end();) {
    const std::size_t begin = next - text.begin();
    const auto c = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (c < 0x80) continue;
    const bool has_width = c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
                           c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000;
    const bool has_none = c == 0xAD || c == 0x180E || (c >= 0x200B && c <= 0x200F) ||
                          (c >= 0x2060 && c <= 0x2064) || c == 0xFEFF;
    const std::size_t end = next - text.begin();
    if (has_width || has_none) found.push_back({{begin, end}, has_width});
  }
  return found;
}

std::string with_spaces_replaced(std::string_view text, const std::vector<OddSpace>& spaces,
                                 const std::vector<TextSpan>& kept) {
  std::string plain;
  std::size_t copied = 0;
  for (const auto& [bytes, has_width] : spaces) {
    if (is_inside(bytes.begin, kept)) continue;
    plain.append(text.substr(copied, bytes.begin - copied)).append(has_width ? " " : "");
    copied = bytes.end;
  }
  return plain.append(text.substr(copied));
}

}  // namespace

std::string with_plain_spaces(std::string_view text) {
  return with_spaces_replaced(text, odd_spaces(text), {});
}

std::string cpp_with_plain_spaces(std::string_view text) {
  const std::vector<OddSpace> spaces = odd_spaces(text);
  if (spaces.empty()) return std::string(text);
  // The scanner would take them for parts of names.
  std::string blanked(text);
  for (const OddSpace& space : spaces) {
    std::fill(&blanked[space.bytes.begin], &blanked[space.bytes.end], ' ');
  }
  const ScannedText scanned(blanked);
  std::vector<TextSpan> data;
  bool is_code = false;  // As are the strings of assembly, and an operator's schema.
  for (const Token& token : scanned.tokens()) {
    if (is_among(token.text, {"asm", "__asm", "__asm__", "_Pragma", "def"})) is_code = true;
    if (token.text == ")") is_code = false;
    const bool is_literal = token.is_string() || token.text.starts_with('\'');
    if (is_literal && !is_code) data.push_back({token.begin, token.end});
  }
  return with_spaces_replaced(text, spaces, data);
}

std::string python_with_plain_spaces(std::string_view text) {
  std::vector<TextSpan> data = python_strings(text);
  // An f-string has code in it.
  std::erase_if(data, [&](const TextSpan& string) {
    std::size_t start = string.begin;
    while (start > 0 && ascii::is_word(text[start - 1])) --start;
    return is_among(ascii::lower(text.substr(start, string.begin - start)), {"f", "fr", "rf"});
  });
  return with_spaces_replaced(text, odd_spaces(text), data);
}

}  // namespace kbench
