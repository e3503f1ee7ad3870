#include "literals.h"

#include <algorithm>

namespace kbench {

std::vector<TextSpan> python_strings(std::string_view text) {
  std::vector<TextSpan> strings;
  for (std::size_t at = 0; (at = text.find_first_of("#\"'", at)) != text.npos;) {
    if (text[at] == '#') {
      at = text.find('\n', at);
      continue;
    }
    const std::size_t begin = at;
    const bool is_triple = text.substr(at, 3) == R"(""")" || text.substr(at, 3) == "'''";
    const std::string_view quote = text.substr(at, is_triple ? 3 : 1);
    at += quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote) &&
           (is_triple || text[at] != '\n')) {
      at += text[at] == '\\' ? 2 : 1;
    }
    at = std::min(at + quote.size(), text.size());
    strings.push_back({begin, at});
  }
  return strings;
}

bool is_inside(std::size_t offset, const std::vector<TextSpan>& spans) {
  const auto found = std::ranges::upper_bound(spans, offset, {}, &TextSpan::end);
  return found != spans.end() && found->begin <= offset;
}

}  // namespace kbench
