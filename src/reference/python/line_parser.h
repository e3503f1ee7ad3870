#pragma once

#include <optional>

#include "python/syntax.h"
#include "python/tokens.h"

namespace kbench::python {

// Reads the expressions of one logical line by Python's grammar. Its members throw InputError.
class LineParser {
 public:
  LineParser(const Line& line, const std::string& path) : at_(line.tokens.data()), path_(&path) {}

  [[nodiscard]] const Token& next() const { return *at_; }
  [[nodiscard]] bool at_end() const { return at_->kind == Token::Kind::end; }
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  // The operator of `+=` and its like.
  std::optional<Op> accept_augmented();
  std::string name();
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_expecting(const std::string& what) const;

  Expression expression();
  // One expression, or a tuple of several without brackets.
  Expression expressions();
  // The same before the `in` of a `for`.
  Expression targets();
  // Returns it, if a value can be assigned to it.
  [[nodiscard]] Expression as_target(Expression target) const;
  // Reads up to and including `closer`, and returns the defaults.
  std::vector<Expression> parameters(Function& function, std::string_view closer);

  template <class... Parts>
  [[nodiscard]] Expression make(Expression::Kind kind, int line, Parts... parts) const {
    Expression made{kind, line};
    (attach(made, std::move(parts)), ...);
    return made;
  }

 private:
  using Kind = Expression::Kind;
  using Rule = Expression (LineParser::*)();

  void attach(Expression& parent, Expression part) const;
  void check_height(int height) const;
  Expression nested(Rule rule);
  Expression bare_tuple(Rule item);
  Expression item();
  Expression target_item();
  Expression lambda();
  Expression logical(std::string_view word, Rule operand);
  Expression disjunction();
  Expression conjunction();
  Expression inversion();
  std::optional<Op> accept_comparison();
  Expression comparison();
  Expression binary(int least_precedence);
  Expression factor();
  Expression primary();
  Expression argument();
  Expression index();
  Expression atom();
  Expression entry();
  Expression display(Kind kind, Rule element, std::string_view closer);
  Expression comprehension(Expression element, std::string_view closer);
  Expression number();
  Expression strings();

  const Token* at_;
  const std::string* path_;
  int depth_ = 0;
};

}  // namespace kbench::python
