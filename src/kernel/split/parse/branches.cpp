#include "branches.h"

#include "conditionals.h"
#include "kbench/kernel/code_tokens.h"

namespace kbench::split {

Branches::Branches(const ScannedText& source) : left_out_at(source.tokens().size()) {
  struct Conditional {
    const Token* start;
    std::size_t branch;  // Where the present one starts in `code`.
    int depth;           // Of brackets, at that place.
    bool is_dead;
    bool is_settled = false;  // An earlier branch was unbalanced, and stands for the rest.
  };
  std::vector<Conditional> open;
  int depth = 0;
  for (const LogicalLine& line : source.lines()) {
    if (opens_conditional(line)) {
      open.push_back(
          {line.tokens.data(), code.size(), depth, reach_of_condition(line) == Reach::never});
    } else if (!open.empty() && (is_alternative(line) || line.directive() == "endif")) {
      Conditional& last = open.back();
      if (last.is_dead || last.is_settled) {
        for (; code.size() > last.branch; code.pop_back()) {
          left_out_at[code.back() - source.tokens().data()] = last.start;
        }
        depth = last.depth;
      }
      last = {last.start, code.size(), depth, false, last.is_settled || depth != last.depth};
      if (line.directive() == "endif") open.pop_back();
    } else if (!line.is_directive()) {
      for (const Token& token : line.tokens) {
        if (is_among(token.text, {"(", "[", "{"})) ++depth;
        if (is_among(token.text, {")", "]", "}"})) --depth;
        code.push_back(&token);
      }
    }
  }
}

}  // namespace kbench::split
