#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "expression/arithmetic.h"
#include "expression/node.h"
#include "expression/tokens.h"
#include "expression/type_size.h"
#include "kbench/core/limits.h"

namespace kbench::expression {
namespace {

// 0 for what is not a binary operator.
int precedence(std::string_view op) {
  static const std::map<std::string_view, int> table{
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {"<=", 7}, {">", 7},  {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = table.find(op);
  return found == table.end() ? 0 : found->second;
}

bool is_prefix_operator(std::string_view op) {
  return op == "-" || op == "+" || op == "!" || op == "~";
}

// C++'s other spellings of operators. Where no operator fits, such a word is a name like any other.
void respell_operators(std::vector<Token>& tokens) {
  static const std::map<std::string_view, std::string_view> symbols{
      {"and", "&&"}, {"or", "||"},     {"bitand", "&"}, {"bitor", "|"},
      {"xor", "^"},  {"not_eq", "!="}, {"not", "!"},    {"compl", "~"}};
  const auto is_word = [](const Token& token) {
    return token.kind == Token::Kind::name || token.kind == Token::Kind::number;
  };
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const auto found = symbols.find(tokens[i].text);
    if (found == symbols.end()) continue;
    const Token& next = tokens[i + 1];
    const bool fits = is_prefix_operator(found->second)
                          ? is_word(next) || next.text == "(" || is_prefix_operator(next.text)
                          : i > 0 && (is_word(tokens[i - 1]) || tokens[i - 1].text == ")");
    if (fits) tokens[i] = {Token::Kind::symbol, found->second};
  }
}

Node literal_node(Value value) { return {.literal = value}; }

Node parent_node(Node parent, Node operand) {
  parent.operands.push_back(std::move(operand));
  return parent;
}

// Recursive descent. `depth` counts enclosing brackets, prefixes and branches.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) { respell_operators(tokens_); }

  Node parse() {
    Node root = choice(0);
    if (peek().kind != Token::Kind::end) throw unexpected("an operator");
    return root;
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }

  [[nodiscard]] InputError unexpected(std::string_view wanted) const {
    if (peek().kind == Token::Kind::end)
      return InputError(fmt::format("expected {} at the end", wanted));
    return InputError(fmt::format("expected {} before '{}'", wanted, peek().text));
  }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++next_;
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) throw unexpected(fmt::format("'{}'", text));
  }

  std::string take(Token::Kind kind, std::string_view wanted) {
    if (peek().kind != kind) throw unexpected(wanted);
    return std::string(tokens_[next_++].text);
  }

  Node choice(int depth) {
    Node condition = chain(1, depth);
    if (!accept("?")) return condition;
    Node node = parent_node({Node::Kind::choice}, std::move(condition));
    node.operands.push_back(choice(depth + 1));
    expect(":");
    node.operands.push_back(choice(depth + 1));
    return node;
  }

  Node chain(int least_precedence, int depth) {
    Node first = prefixed(depth);
    if (precedence(peek().text) < least_precedence) return first;
    Node node = parent_node({Node::Kind::chain}, std::move(first));
    for (int level = 0; (level = precedence(peek().text)) >= least_precedence;) {
      node.operators.emplace_back(tokens_[next_++].text);
      node.operands.push_back(chain(level + 1, depth));
    }
    return node;
  }

  Node prefixed(int depth) {
    if (depth > limits::kExpressionDepth) {
      throw InputError(fmt::format("nested deeper than the limit of {}", limits::kExpressionDepth));
    }
    if (is_prefix_operator(peek().text)) {
      Node node{Node::Kind::unary, std::string(tokens_[next_++].text)};
      return parent_node(std::move(node), prefixed(depth + 1));
    }
    if (const auto type = accept_c_cast()) return cast_node(*type, prefixed(depth + 1));
    if (peek().text == "(") return bracketed(depth);
    if (peek().kind == Token::Kind::number)
      return literal_node(parse_number(tokens_[next_++].text));
    if (accept("true")) return literal_node(std::int64_t{1});
    if (accept("false")) return literal_node(std::int64_t{0});
    if (accept("static_cast")) return static_cast_operand(depth);
    std::string name = take(Token::Kind::name, "a value");
    if (peek().text != "(") return {Node::Kind::name, name};
    if (const auto type = parse_cpp_type(name)) return cast_node(*type, bracketed(depth));
    expect("(");
    Node node = call(name.starts_with("std::") ? name.substr(5) : name, depth + 1);
    expect(")");
    return node;
  }

  Node bracketed(int depth) {
    expect("(");
    Node node = choice(depth + 1);
    expect(")");
    return node;
  }

  static Node cast_node(DType type, Node operand) {
    return parent_node({.kind = Node::Kind::cast, .type = type}, std::move(operand));
  }

  // The names from here on, with single spaces and without `const`.
  std::string type_words() {
    std::string words;
    while (peek().kind == Token::Kind::name) {
      if (!accept("const")) words += (words.empty() ? "" : " ") + take(Token::Kind::name, "a type");
    }
    return words;
  }

  std::optional<DType> accept_c_cast() {
    const std::size_t start = next_;
    const auto type = accept("(") ? parse_cpp_type(type_words()) : std::nullopt;
    // With no operand after it, `(half)` is a value that happens to have a type's name.
    if (type && accept(")") &&
        (peek().kind == Token::Kind::number || peek().kind == Token::Kind::name ||
         peek().text == "(" || is_prefix_operator(peek().text))) {
      return type;
    }
    next_ = start;
    return std::nullopt;
  }

  Node static_cast_operand(int depth) {
    expect("<");
    const std::string words = type_words();
    const auto type = parse_cpp_type(words);
    if (!type) throw InputError("cannot cast to '" + words + "', which is not a built-in type");
    expect(">");
    return cast_node(*type, bracketed(depth));
  }

  // These two parse what lies between a call's brackets.
  Node call(const std::string& name, int depth) {
    if (name == "sizeof") return sizeof_operand();
    if (name == "numel") return {Node::Kind::numel, take(Token::Kind::name, "a tensor's name")};
    if (name == "size" || name == "stride") {
      Node node{name == "size" ? Node::Kind::size : Node::Kind::stride,
                take(Token::Kind::name, "a tensor's name")};
      expect(",");
      return parent_node(std::move(node), choice(depth));
    }
    if (name == "arch") {
      const std::string quoted = take(Token::Kind::string, "a quoted name such as \"gfx942\"");
      return {Node::Kind::arch, quoted.substr(1, quoted.size() - 2)};
    }
    Node node{Node::Kind::call, name};
    if (peek().text != ")") {
      do node.operands.push_back(choice(depth));
      while (accept(","));
    }
    check_call(name, node.operands.size());
    return node;
  }

  Node sizeof_operand() {
    if (peek().text == "dtype" && peek(1).text == "(") {
      next_ += 2;
      Node node{Node::Kind::element_size, take(Token::Kind::name, "a tensor's name")};
      expect(")");
      return accept("*") ? literal_node(std::int64_t{8}) : node;
    }
    std::string type = type_words();
    if (type.empty()) throw unexpected("a type");
    for (int open = 0; open > 0 || peek().text != ")"; ++next_) {
      if (peek().kind == Token::Kind::end) throw unexpected("')'");
      open += peek().text == "(" ? 1 : peek().text == ")" ? -1 : 0;
      if (peek().kind == Token::Kind::name && tokens_[next_ - 1].kind == peek().kind) type += ' ';
      type += peek().text;
    }
    if (const auto size = builtin_type_size(type))
      return literal_node(static_cast<std::int64_t>(*size));
    return {Node::Kind::name, "sizeof(" + type + ")"};
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace

Node parse_tree(std::string_view text) { return Parser(text).parse(); }

}  // namespace kbench::expression
