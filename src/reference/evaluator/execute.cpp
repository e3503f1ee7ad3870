#include <algorithm>

#include "evaluator/classes.h"
#include "evaluator/containers.h"
#include "evaluator/evaluator.h"
#include "evaluator/library.h"
#include "evaluator/operations.h"
#include "python/variables.h"

namespace kbench::python {

void Evaluator::blame(int line) const {
  if (!scope_->is_prelude) Run::current().line = line;
}

Evaluator::Flow Evaluator::execute(const Block& block) {
  const Nesting nesting;
  for (const Statement& statement : block) {
    const Flow flow = execute(statement);
    if (flow != Flow::onward) return flow;
    // Python would keep them, but a long model's activations do not all fit on a device.
    for (const std::string& name : statement.last_uses) scope_->values.erase(name);
  }
  return Flow::onward;
}

Evaluator::Flow Evaluator::execute(const Statement& statement) {
  using Kind = Statement::Kind;
  const std::vector<Expression>& parts = statement.parts;
  blame(statement.line);
  switch (statement.kind) {
    case Kind::expression:
      evaluate(parts[0]);
      break;
    case Kind::assign: {
      const Object value = evaluate(parts[0]);
      for (std::size_t i = 1; i < parts.size(); ++i) assign(parts[i], value);
      break;
    }
    case Kind::augment:
      augment(statement);
      break;
    case Kind::remove:
      remove(parts[0]);
      break;
    case Kind::branch:
      return execute(holds(parts[0]) ? statement.body : statement.otherwise);
    case Kind::for_loop:
    case Kind::while_loop:
      return loop(statement);
    case Kind::check:
      check(statement);
      break;
    case Kind::give_back:
      result_ = evaluate(parts[0]);
      return Flow::returned;
    case Kind::break_loop:
      return Flow::broke;
    case Kind::continue_loop:
      return Flow::continued;
  }
  return Flow::onward;
}

Evaluator::Flow Evaluator::loop(const Statement& statement) {
  const bool is_for = statement.kind == Statement::Kind::for_loop;
  const IteratorPtr iterator = is_for ? iterator_of(statement.parts[1]) : nullptr;
  const auto advance = [&] {
    if (!is_for) return holds(statement.parts[0]);
    blame(statement.line);
    std::optional<Object> item = iterator->next();
    if (item) assign(statement.parts[0], std::move(*item));
    return item.has_value();
  };
  while (advance()) {
    const Flow flow = execute(statement.body);
    if (flow == Flow::broke) return Flow::onward;
    if (flow == Flow::returned) return flow;
  }
  return execute(statement.otherwise);
}

void Evaluator::augment(const Statement& statement) {
  const Expression& target = statement.parts[0];
  const auto changed = [&](const Object& old) {
    const Object operand = evaluate(statement.parts[1]);
    blame(statement.line);
    return apply_in_place(statement.op, old, operand);
  };
  if (target.kind == Expression::Kind::name) return assign(target, changed(variable(target)));
  const Object container = evaluate(target.parts[0]);
  if (target.kind == Expression::Kind::attribute)
    return set_attribute(container, target.text, changed(attribute_of(container, target.text)));
  const Object index = evaluate(target.parts[1]);
  blame(statement.line);
  set_item(container, index, changed(get_item(container, index)));
}

void Evaluator::check(const Statement& statement) {
  if (holds(statement.parts[0])) return;
  const Object message = evaluate(statement.parts[1]);
  blame(statement.line);
  refuse(text_in(message) != nullptr ? *text_in(message) : "this assertion fails");
}

void Evaluator::remove(const Expression& target) {
  if (target.kind == Expression::Kind::name) {
    if (scope_->values.erase(target.text) == 0) refuse("undefined value " + target.text);
  } else if (target.kind == Expression::Kind::subscript) {
    const Object container = evaluate(target.parts[0]);
    remove_item(container, evaluate(target.parts[1]));
  } else if (target.kind == Expression::Kind::attribute) {
    refuse("a reference cannot delete an attribute");
  } else {
    for (const Expression& part : target.parts) remove(part);
  }
}

void Evaluator::assign(const Expression& target, Object value) {
  if (target.kind == Expression::Kind::name) {
    scope_->values.insert_or_assign(target.text, std::move(value));
  } else if (is_display(target)) {
    unpack(target, value);
  } else if (target.kind == Expression::Kind::attribute) {
    set_attribute(evaluate(target.parts[0]), target.text, std::move(value));
  } else {
    const Object container = evaluate(target.parts[0]);
    const Object index = evaluate(target.parts[1]);
    blame(target.line);
    set_item(container, index, std::move(value));
  }
}

void Evaluator::unpack(const Expression& targets, const Object& value) {
  const auto is_starred = [](const Expression& one) {
    return one.kind == Expression::Kind::starred;
  };
  blame(targets.line);
  const Objects values = items_of(value);
  const bool has_rest = std::ranges::any_of(targets.parts, is_starred);
  const std::int64_t plain = std::ssize(targets.parts) - (has_rest ? 1 : 0);
  const std::int64_t rest = std::ssize(values) - plain;
  if (rest < 0 || (rest > 0 && !has_rest)) {
    refuse("expected " + std::to_string(plain) + " values to unpack, not " +
           std::to_string(values.size()));
  }
  auto next = values.begin();
  for (const Expression& target : targets.parts) {
    if (is_starred(target)) {
      assign(target.parts[0], make_list({next, next + rest}));
      next += rest;
    } else {
      assign(target, *next++);
    }
  }
}

}  // namespace kbench::python
