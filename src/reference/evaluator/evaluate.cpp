#include "evaluator/containers.h"
#include "evaluator/evaluator.h"
#include "evaluator/functions.h"
#include "evaluator/library.h"
#include "evaluator/operations.h"

namespace kbench::python {
namespace {

// Gives a comprehension's elements one by one, with an iterator for each `for` that is open.
class Generator {
 public:
  Generator(const Expression& comprehension, std::shared_ptr<Scope> scope, IteratorPtr outermost)
      : parts_(&comprehension.parts), evaluator_(std::move(scope)), open_{std::move(outermost)} {}

  std::optional<Object> operator()() {
    const Nesting nesting;
    while (!open_.empty()) {
      const IteratorPtr innermost = open_.back();
      const std::size_t level = open_.size();
      std::optional<Object> item = innermost->next();
      if (!item) {
        open_.resize(level - 1);
      } else if (admits((*parts_)[level], std::move(*item))) {
        if (level + 1 == parts_->size()) return evaluator_.evaluate(parts_->front());
        open_.push_back(evaluator_.iterator_of((*parts_)[level + 1].parts[1]));
      }
    }
    return std::nullopt;
  }

 private:
  bool admits(const Expression& clause, Object item) {
    evaluator_.assign(clause.parts[0], std::move(item));
    return std::all_of(clause.parts.begin() + 2, clause.parts.end(),
                       [&](const Expression& condition) { return evaluator_.holds(condition); });
  }

  const std::vector<Expression>* parts_;
  Evaluator evaluator_;
  std::vector<IteratorPtr> open_;
};

Object dict_of(const Objects& pairs) {
  Object dict = std::make_shared<Dict>();
  for (const Object& pair : pairs) set_item(dict, get_item(pair, Int{0}), get_item(pair, Int{1}));
  return dict;
}

void add_keyword(Arguments& arguments, const std::string& name, Object value) {
  for (const auto& given : arguments.keywords) {
    if (given.first == name) refuse("the argument '" + name + "' is given twice");
  }
  arguments.keywords.emplace_back(name, std::move(value));
}

void add_keywords(Arguments& arguments, const Object& dict) {
  if (!dict.is<DictPtr>()) refuse_type("a dict after '**'", dict);
  for (const auto& [key, value] : (*dict.as<DictPtr>())->entries) {
    if (!key.is<std::string>()) refuse_type("a string as a keyword", key);
    add_keyword(arguments, *key.as<std::string>(), value);
  }
}

}  // namespace

Object Evaluator::evaluate(const Expression& expression) {
  using Kind = Expression::Kind;
  // clang-format off
  switch (expression.kind) {
    case Kind::none: return {};
    case Kind::ellipsis: return Ellipsis{};
    case Kind::boolean: return expression.whole != 0;
    case Kind::integer: return expression.whole;
    case Kind::real: return expression.real;
    case Kind::imaginary: return Complex(0, expression.real);
    case Kind::string: return expression.text;
    case Kind::message: return Message{expression.text};
    case Kind::name: return variable(expression);
    case Kind::imported: return library_object(expression.text);
    default: return evaluate_compound(expression);
  }
  // clang-format on
}

Object Evaluator::evaluate_compound(const Expression& expression) {
  using Kind = Expression::Kind;
  const Nesting nesting;
  const std::vector<Expression>& parts = expression.parts;
  // clang-format off
  switch (expression.kind) {
    case Kind::tuple: return make_tuple(items(parts));
    case Kind::list: return make_list(items(parts));
    case Kind::dict: return dict_of(items(parts));
    case Kind::comparison: return compare(expression);
    case Kind::conditional: return evaluate(parts[holds(parts[0]) ? 1 : 2]);
    case Kind::call: return call_in(expression);
    case Kind::function: return define(expression);
    case Kind::comprehension: return comprehend(expression);
    default: return evaluate_operation(expression);
  }
  // clang-format on
}

Object Evaluator::evaluate_operation(const Expression& expression) {
  using Kind = Expression::Kind;
  const std::vector<Expression>& parts = expression.parts;
  Object first = evaluate(parts[0]);
  blame(expression.line);
  if (expression.kind == Kind::unary) return apply_unary(expression.text, first);
  if (expression.kind == Kind::attribute) return attribute_of(first, expression.text);
  if (expression.kind == Kind::logical) {
    return is_true(first) == (expression.text == "or") ? std::move(first) : evaluate(parts[1]);
  }
  if (parts.size() < 2) refuse("a '*' or a keyword cannot stand here");
  const Object second = evaluate(parts[1]);
  blame(expression.line);
  if (expression.kind == Kind::binary) return apply_operator(expression.op, first, second);
  if (expression.kind == Kind::subscript) return get_item(first, second);
  return make_slice(first, second, evaluate(parts[2]));
}

bool Evaluator::holds(const Expression& condition) {
  const Object value = evaluate(condition);
  if (condition.line > 0) blame(condition.line);
  return is_true(value);
}

IteratorPtr Evaluator::iterator_of(const Expression& iterable) {
  const Object value = evaluate(iterable);
  blame(iterable.line);
  return iterate(value);
}

Object Evaluator::variable(const Expression& name) const {
  for (const Scope* scope = scope_.get(); scope != nullptr; scope = scope->outer.get()) {
    const auto found = scope->values.find(name.text);
    if (found != scope->values.end()) return found->second;
    if (scope->locals != nullptr && scope->locals->contains(name.text)) {
      blame(name.line);
      refuse("'" + name.text + "' is read before it is assigned");
    }
  }
  blame(name.line);
  return library_object("builtins." + name.text);
}

Objects Evaluator::items(const std::vector<Expression>& parts) {
  Objects values;
  values.reserve(parts.size());
  for (const Expression& part : parts) add_items(part, values);
  return values;
}

void Evaluator::add_items(const Expression& part, Objects& values) {
  if (part.kind != Expression::Kind::starred) return values.push_back(evaluate(part));
  for (Object& item : items_of(iterator_of(part.parts[0]))) values.push_back(std::move(item));
  check_length(values.size());
}

Object Evaluator::compare(const Expression& chain) {
  Object left = evaluate(chain.parts[0]);
  for (std::size_t i = 1;; ++i) {
    Object right = evaluate(chain.parts[i].parts[0]);
    blame(chain.line);
    Object result = apply_operator(chain.parts[i].op, left, right);
    if (i + 1 == chain.parts.size() || !is_true(result)) return result;
    left = std::move(right);
  }
}

Object Evaluator::call_in(const Expression& expression) {
  const Object callee = evaluate(expression.parts[0]);
  Arguments arguments;
  for (std::size_t i = 1; i < expression.parts.size(); ++i) {
    const Expression& part = expression.parts[i];
    if (part.kind != Expression::Kind::keyword) {
      add_items(part, arguments.positional);
    } else if (part.text.empty()) {
      add_keywords(arguments, evaluate(part.parts[0]));
    } else {
      add_keyword(arguments, part.text, evaluate(part.parts[0]));
    }
  }
  blame(expression.line);
  return call(callee, std::move(arguments));
}

Object Evaluator::comprehend(const Expression& comprehension) {
  auto inner = std::make_shared<Scope>(Scope{.outer = scope_, .is_prelude = scope_->is_prelude});
  Object generator = make_iterator(
      Generator(comprehension, std::move(inner), iterator_of(comprehension.parts[1].parts[1])));
  if (comprehension.text == "]") return make_list(items_of(generator));
  if (comprehension.text == "}") return dict_of(items_of(generator));
  Run::current().capture(scope_);
  return generator;
}

Object Evaluator::define(const Expression& definition) {
  Defaults defaults;
  for (const Expression& part : definition.parts) defaults[part.text] = evaluate(part.parts[0]);
  Run::current().capture(scope_);
  return make_function(*definition.function, std::move(defaults), scope_);
}

}  // namespace kbench::python
