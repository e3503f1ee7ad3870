#include "python/line_parser.h"

#include <cstdlib>
#include <limits>

#include "kbench/core/error.h"
#include "kbench/core/limits.h"
#include "python/variables.h"

namespace kbench::python {
namespace {

bool is_unsupported_word(std::string_view word) {
  return is_one_of(
      word, {"try", "except", "finally", "yield", "global", "nonlocal", "async", "await", ":="});
}

bool is_name(const Token& token) {
  return token.kind == Token::Kind::word && !is_unsupported_word(token.text) &&
         !is_one_of(
             token.text,
             {"and",  "as",    "assert", "break",  "continue", "def",  "del",    "elif",  "else",
              "for",  "from",  "if",     "import", "in",       "is",   "lambda", "not",   "or",
              "pass", "raise", "return", "while",  "with",     "None", "True",   "False", "class"});
}

std::optional<Op> op_spelt(std::string_view symbol) {
  for (std::size_t i = 0; i < kOps.size(); ++i) {
    if (kOps[i].symbol == symbol) return static_cast<Op>(i);
  }
  return std::nullopt;
}

std::optional<Op> op_of(const Token& token) {
  return token.kind == Token::Kind::symbol ? op_spelt(token.text) : std::nullopt;
}

std::string annotation_text(const Expression& type) {
  return type.kind == Expression::Kind::subscript ? annotation_text(type.parts[0]) : type.text;
}

int base_of(std::string_view number) {
  if (number.starts_with("0x")) return 16;
  if (number.starts_with("0o")) return 8;
  return number.starts_with("0b") ? 2 : 10;
}

}  // namespace

bool LineParser::accept(std::string_view spelling) {
  if (!at_->is(spelling)) return false;
  ++at_;
  return true;
}

void LineParser::expect(std::string_view spelling) {
  if (!accept(spelling)) fail_expecting("'" + std::string(spelling) + "'");
}

std::optional<Op> LineParser::accept_augmented() {
  if (at_->kind != Token::Kind::symbol || !at_->text.ends_with('=')) return std::nullopt;
  const std::optional<Op> op = op_spelt(at_->text.substr(0, at_->text.size() - 1));
  if (!op || *op > Op::power) return std::nullopt;
  ++at_;
  return op;
}

std::string LineParser::name() {
  if (!is_name(*at_)) fail_expecting("a name");
  return at_++->text;
}

void LineParser::fail(const std::string& cause) const {
  throw InputError({*path_, at_->line}, cause);
}

void LineParser::fail_expecting(const std::string& what) const {
  if (at_end()) fail("expected " + what + " before the end of the line");
  if (at_->kind == Token::Kind::string || at_->kind == Token::Kind::message) {
    fail("expected " + what + " but found a string");
  }
  if (is_unsupported_word(at_->text)) fail("'" + at_->text + "' is not supported in a reference");
  fail("expected " + what + " but found '" + at_->text + "'");
}

void LineParser::check_height(int height) const {
  if (height <= limits::kReferenceChainTokens) return;
  fail("this expression chains more than the limit of " +
       std::to_string(limits::kReferenceChainTokens) + " operations; split it into statements");
}

void LineParser::attach(Expression& parent, Expression part) const {
  parent.height = std::max(parent.height, part.height + 1);
  check_height(parent.height);
  parent.parts.push_back(std::move(part));
}

Expression LineParser::nested(Rule rule) {
  check_height(++depth_);
  Expression inner = (this->*rule)();
  --depth_;
  return inner;
}

Expression LineParser::bare_tuple(Rule one) {
  Expression first = (this->*one)();
  if (!at_->is(",")) return first;
  Expression tuple = make(Kind::tuple, at_->line, std::move(first));
  const auto ends = [&] { return at_end() || at_->is("=") || at_->is("in") || at_->is("]"); };
  while (accept(",") && !ends()) attach(tuple, (this->*one)());
  return tuple;
}

Expression LineParser::expressions() { return bare_tuple(&LineParser::item); }
Expression LineParser::targets() { return as_target(bare_tuple(&LineParser::target_item)); }

Expression LineParser::item() {
  const int line = at_->line;
  return accept("*") ? make(Kind::starred, line, binary(1)) : expression();
}

Expression LineParser::target_item() {
  const int line = at_->line;
  return accept("*") ? make(Kind::starred, line, primary()) : primary();
}

Expression LineParser::as_target(Expression target) const {
  if (target.kind == Kind::name || target.kind == Kind::subscript || target.kind == Kind::attribute)
    return target;
  if (target.kind != Kind::tuple && target.kind != Kind::list) {
    fail("a reference can assign only to names, subscripts and attributes");
  }
  int stars = 0;
  for (Expression& part : target.parts) {
    Expression& inner = part.kind == Kind::starred ? part.parts[0] : part;
    if (part.kind == Kind::starred && ++stars > 1) fail("only one target may have a '*'");
    inner = as_target(std::move(inner));
  }
  return target;
}

Expression LineParser::expression() {
  if (at_->is("lambda")) return lambda();
  Expression chosen = disjunction();
  const int line = at_->line;
  if (!accept("if")) return chosen;
  Expression condition = disjunction();
  expect("else");
  return make(Kind::conditional, line, std::move(condition), std::move(chosen),
              nested(&LineParser::expression));
}

std::vector<Expression> LineParser::parameters(Function& function, std::string_view closer) {
  using Role = Parameter::Kind;
  std::vector<Expression> defaults;
  Role plain = Role::positional;
  while (!accept(closer)) {
    Parameter parameter{.kind = accept("**") ? Role::other_keywords : plain};
    if (accept("*")) {
      parameter.kind = Role::rest;
      plain = Role::keyword_only;
    }
    if (!accept("/") && !(parameter.kind == Role::rest && at_->is(","))) {
      parameter.name = name();
      if (!function.locals.insert(parameter.name).second) fail("two parameters have one name");
      if (closer == ")" && accept(":")) parameter.annotation = annotation_text(expression());
      parameter.has_default = accept("=");
      if (parameter.has_default) {
        const int line = at_->line;
        defaults.push_back(make(Kind::keyword, line, nested(&LineParser::expression)));
        defaults.back().text = parameter.name;
      }
      function.parameters.push_back(std::move(parameter));
    }
    if (!at_->is(closer)) expect(",");
  }
  return defaults;
}

Expression LineParser::lambda() {
  Function function{"lambda", at_++->line};
  Expression made{Kind::function, function.line};
  for (Expression& value : parameters(function, ":")) attach(made, std::move(value));
  Statement& result = function.body.emplace_back(Statement{Statement::Kind::give_back, made.line});
  result.parts.push_back(nested(&LineParser::expression));
  made.height = std::max(made.height, result.parts[0].height + 1);
  made.function = with_variables_found(std::move(function));
  return made;
}

Expression LineParser::logical(std::string_view word, Rule operand) {
  Expression left = (this->*operand)();
  while (at_->is(word)) {
    const int line = at_++->line;
    left = make(Kind::logical, line, std::move(left), (this->*operand)());
    left.text = word;
  }
  return left;
}

Expression LineParser::disjunction() { return logical("or", &LineParser::conjunction); }
Expression LineParser::conjunction() { return logical("and", &LineParser::inversion); }

Expression LineParser::inversion() {
  const int line = at_->line;
  if (!accept("not")) return comparison();
  Expression inverted = make(Kind::unary, line, nested(&LineParser::inversion));
  inverted.text = "not";
  return inverted;
}

std::optional<Op> LineParser::accept_comparison() {
  if (accept("in")) return Op::in;
  if (accept("is")) return accept("not") ? Op::is_not : Op::is;
  if (accept("not")) {
    expect("in");
    return Op::not_in;
  }
  const std::optional<Op> op = op_of(*at_);
  if (!op || *op < Op::less) return std::nullopt;
  ++at_;
  return op;
}

Expression LineParser::comparison() {
  const int line = at_->line;
  Expression first = binary(1);
  std::optional<Op> op = accept_comparison();
  if (!op) return first;
  Expression chain = make(Kind::comparison, line, std::move(first));
  for (; op; op = accept_comparison()) {
    attach(chain, make(Kind::link, line, binary(1)));
    chain.parts.back().op = *op;
  }
  return chain;
}

Expression LineParser::binary(int least_precedence) {
  Expression left = factor();
  for (;;) {
    const std::optional<Op> op = op_of(*at_);
    if (!op || syntax_of(*op).precedence < least_precedence) return left;
    const int line = at_++->line;
    left = make(Kind::binary, line, std::move(left), binary(syntax_of(*op).precedence + 1));
    left.op = *op;
  }
}

Expression LineParser::factor() {
  if (at_->is("-") || at_->is("+") || at_->is("~")) {
    const Token& sign = *at_++;
    Expression unary = make(Kind::unary, sign.line, nested(&LineParser::factor));
    unary.text = sign.text;
    return unary;
  }
  Expression base = primary();
  const int line = at_->line;
  if (!accept("**")) return base;
  Expression power = make(Kind::binary, line, std::move(base), nested(&LineParser::factor));
  power.op = Op::power;
  return power;
}

Expression LineParser::primary() {
  Expression owner = atom();
  for (;;) {
    const int line = at_->line;
    if (accept(".")) {
      owner = make(Kind::attribute, line, std::move(owner));
      owner.text = name();
    } else if (accept("[")) {
      Expression where = bare_tuple(&LineParser::index);
      if (where.kind == Kind::starred) where = make(Kind::tuple, line, std::move(where));
      owner = make(Kind::subscript, line, std::move(owner), std::move(where));
      expect("]");
    } else if (accept("(")) {
      owner = make(Kind::call, line, std::move(owner));
      while (!accept(")")) {
        attach(owner, argument());
        if (!at_->is(")")) expect(",");
      }
    } else {
      return owner;
    }
  }
}

Expression LineParser::argument() {
  const int line = at_->line;
  if (accept("*")) return make(Kind::starred, line, expression());
  if (accept("**")) return make(Kind::keyword, line, expression());
  if (!at_end() && at_[1].is("=")) {
    std::string keyword = name();
    ++at_;
    Expression named = make(Kind::keyword, line, expression());
    named.text = std::move(keyword);
    return named;
  }
  Expression value = expression();
  return at_->is("for") ? comprehension(std::move(value), ")") : std::move(value);
}

Expression LineParser::index() {
  const auto bound = [&] {
    return at_->is(":") || at_->is(",") || at_->is("]") ? Expression{} : item();
  };
  const int line = at_->line;
  Expression start = at_->is(":") ? Expression{} : item();
  if (!accept(":")) return start;
  Expression slice = make(Kind::slice, line, std::move(start), bound());
  attach(slice, accept(":") ? bound() : Expression{});
  return slice;
}

Expression LineParser::atom() {
  const int line = at_->line;
  if (at_->kind == Token::Kind::number) return number();
  if (at_->kind == Token::Kind::string || at_->kind == Token::Kind::message) return strings();
  if (is_name(*at_)) return {Kind::name, line, name()};
  if (accept("None")) return {Kind::none, line};
  if (accept("...")) return {Kind::ellipsis, line};
  if (accept("True")) return {.kind = Kind::boolean, .line = line, .whole = 1};
  if (accept("False")) return {Kind::boolean, line};
  if (accept("(")) return display(Kind::tuple, &LineParser::item, ")");
  if (accept("[")) return display(Kind::list, &LineParser::item, "]");
  if (accept("{")) return display(Kind::dict, &LineParser::entry, "}");
  fail_expecting("a value");
}

Expression LineParser::entry() {
  const int line = at_->line;
  Expression key = expression();
  if (!accept(":")) fail("a set is not supported in a reference: write a tuple");
  return make(Kind::tuple, line, std::move(key), expression());
}

Expression LineParser::display(Kind kind, Rule element, std::string_view closer) {
  Expression made{kind, at_->line};
  while (!accept(closer)) {
    Expression one = (this->*element)();
    const bool is_group = kind == Kind::tuple && at_->is(closer);
    if (made.parts.empty() && (is_group || at_->is("for"))) {
      if (one.kind == Kind::starred) fail("a '*' cannot stand here");
      if (!is_group) one = comprehension(std::move(one), closer);
      expect(closer);
      return one;
    }
    attach(made, std::move(one));
    if (!at_->is(closer)) expect(",");
  }
  return made;
}

Expression LineParser::comprehension(Expression element, std::string_view closer) {
  Expression made = make(Kind::comprehension, at_->line, std::move(element));
  made.text = closer;
  while (at_->is("for")) {
    const int line = at_++->line;
    Expression clause = make(Kind::clause, line, targets());
    expect("in");
    do {
      attach(clause, disjunction());
    } while (accept("if"));
    attach(made, std::move(clause));
  }
  return made;
}

Expression LineParser::number() {
  const std::string& text = at_->text;
  const int base = base_of(text);
  Expression made{Kind::integer, at_->line};
  if (base == 10 && text.find_first_of(".ej") != std::string::npos) {
    char* end = nullptr;
    made.real = std::strtod(text.c_str(), &end);
    if (!is_one_of(end, {"", "j"})) fail("'" + text + "' is not a number");
    made.kind = *end == 'j' ? Kind::imaginary : Kind::real;
  } else {
    const std::string_view digits = std::string_view("0123456789abcdef").substr(0, base);
    const std::string written = text.substr(base == 10 ? 0 : 2);
    const bool padded = base == 10 && text[0] == '0' && text.find_first_not_of('0') != text.npos;
    if (written.empty() || padded || written.find_first_not_of(digits) != std::string::npos) {
      fail("'" + text + "' is not a number");
    }
    for (const char c : written) {
      const auto digit = static_cast<Int>(digits.find(c));
      if (made.whole > (std::numeric_limits<Int>::max() - digit) / base) {
        fail("this integer needs more than 128 bits: write a float");
      }
      made.whole = made.whole * base + digit;
    }
  }
  ++at_;
  return made;
}

Expression LineParser::strings() {
  Expression made{Kind::string, at_->line};
  for (; at_->kind == Token::Kind::string || at_->kind == Token::Kind::message; ++at_) {
    if (at_->kind == Token::Kind::message) made.kind = Kind::message;
    made.text += at_->text;
  }
  return made;
}

}  // namespace kbench::python
