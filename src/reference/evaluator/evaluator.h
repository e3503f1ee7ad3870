#pragma once

#include "evaluator/run.h"

namespace kbench::python {

// Runs statements and expressions in a scope, as part of the current run.
class Evaluator {
 public:
  enum class Flow { onward, broke, continued, returned };

  explicit Evaluator(std::shared_ptr<Scope> scope) : scope_(std::move(scope)) {}

  Flow execute(const Block& block);
  // What the `return` that ended execute() gave.
  Object take_result() { return std::move(result_); }

  Object evaluate(const Expression& expression);
  bool holds(const Expression& condition);
  IteratorPtr iterator_of(const Expression& iterable);
  void assign(const Expression& target, Object value);
  // Makes this the line that a fault is reported at.
  void blame(int line) const;

 private:
  Flow execute(const Statement& statement);
  Flow loop(const Statement& statement);
  void augment(const Statement& statement);
  void check(const Statement& statement);
  void remove(const Expression& target);
  void unpack(const Expression& targets, const Object& value);

  Object evaluate_compound(const Expression& expression);
  Object evaluate_operation(const Expression& expression);
  [[nodiscard]] Object variable(const Expression& name) const;
  Objects items(const std::vector<Expression>& parts);
  void add_items(const Expression& part, Objects& values);
  Object compare(const Expression& chain);
  Object call_in(const Expression& expression);
  Object comprehend(const Expression& comprehension);
  Object define(const Expression& definition);

  std::shared_ptr<Scope> scope_;
  Object result_;
};

}  // namespace kbench::python
