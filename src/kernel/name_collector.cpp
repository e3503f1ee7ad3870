#include "name_collector.h"

#include "kbench/core/dtype.h"

namespace kbench {
namespace {

enum class Braces { name_space, enumeration, other };

void add_macro(const LogicalLine& line, SourceNames& names) {
  if (line.directive() != "define" && line.directive() != "undef") return;
  names.macros.emplace(line.word(2));
  const bool has_value = line.tokens.size() > 3 && line.tokens[3].space_before;
  if (has_value && !parse_cpp_type(line.text_from(3))) names.constants.emplace(line.word(2));
}

class ConstantFinder {
 public:
  void read(const Token& token, SourceNames::Set& constants) {
    const std::string_view text = token.text;
    const Braces inside = braces_.empty() ? Braces::name_space : braces_.back();
    const bool declares = inside == Braces::name_space && statement_.is_constant &&
                          statement_.parentheses == 0 &&
                          (text == "=" || text == "{" || text == "(");
    if (previous_.is_name() && (declares || inside == Braces::enumeration)) {
      constants.emplace(previous_.text);
    }
    previous_ = token;

    if (text == "(") ++statement_.parentheses;
    if (text == ")") --statement_.parentheses;
    if (statement_.parentheses == 0 && (text == "const" || text == "constexpr")) {
      statement_.is_constant = true;
    }
    if (text == "namespace" || text == "\"C\"") statement_.opens = Braces::name_space;
    if (text == "enum") statement_.opens = Braces::enumeration;
    if (text == "(") statement_.opens = Braces::other;
    if (text == "{")
      braces_.push_back(inside == Braces::name_space ? statement_.opens : Braces::other);
    if (text == "}" && !braces_.empty()) braces_.pop_back();
    if (text == ";" || text == "{" || text == "}") statement_ = {};
  }

 private:
  struct Statement {
    bool is_constant = false;
    Braces opens = Braces::other;
    int parentheses = 0;
  };

  std::vector<Braces> braces_;
  Statement statement_;
  Token previous_{";"};
};

}  // namespace

SourceNames collect_names(std::span<const CodeLine> lines) {
  SourceNames names;
  ConstantFinder finder;
  for (const auto& [line, is_conditional] : lines) {
    const bool is_directive = line->is_directive();
    if (is_directive) add_macro(*line, names);
    for (const Token& token : line->tokens) {
      if (token.text == "##") names.pastes_tokens = true;
      if (token.is_name() && !names.unconditional.contains(token.text)) {
        names.mentioned.emplace(token.text);
        if (!is_conditional) names.unconditional.emplace(token.text);
      }
      if (!is_directive) finder.read(token, names.constants);
    }
  }
  return names;
}

}  // namespace kbench
