#include <fmt/format.h>

#include "expression/arithmetic.h"
#include "expression/node.h"
#include "kbench/core/tensor.h"

namespace kbench::expression {
namespace {

template <class Answer>
Answer known(std::optional<Answer> answer, std::string_view what, const std::string& name) {
  if (!answer) throw InputError(fmt::format("unknown {} '{}'", what, name));
  return std::move(*answer);
}

Value evaluate_chain(const Node& node, const Scope& scope) {
  Value result = evaluate_tree(node.operands[0], scope);
  for (std::size_t i = 0; i < node.operators.size(); ++i) {
    const std::string& op = node.operators[i];
    const bool decided = op == (is_true(result) ? "||" : "&&");
    result =
        apply_binary(op, result, decided ? result : evaluate_tree(node.operands[i + 1], scope));
  }
  return result;
}

// As in C, the result is real if either branch is, and a fault in the other branch is harmless.
Value evaluate_choice(const Node& node, const Scope& scope) {
  const bool first = is_true(evaluate_tree(node.operands[0], scope));
  const Value chosen = evaluate_tree(node.operands[first ? 1 : 2], scope);
  try {
    const Value other = evaluate_tree(node.operands[first ? 2 : 1], scope);
    return std::holds_alternative<double>(other) ? Value(to_double(chosen)) : chosen;
  } catch (const InputError&) {
    return chosen;
  }
}

Value evaluate_along_axis(const Node& node, const Scope& scope) {
  const Shape shape = known(scope.shape(node.name), "tensor", node.name);
  const auto rank = static_cast<std::int64_t>(shape.size());
  const std::int64_t axis = to_whole(evaluate_tree(node.operands[0], scope));
  if (axis < -rank || axis >= rank) {
    throw InputError(
        fmt::format("'{}' has no axis {}: its shape is {}", node.name, axis, to_string(shape)));
  }
  const auto index = static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
  if (node.kind == Node::Kind::size) return shape[index];
  return known(scope.strides(node.name), "tensor", node.name)[index];
}

Value evaluate_call(const Node& node, const Scope& scope) {
  std::vector<Value> arguments;
  arguments.reserve(node.operands.size());
  for (const Node& operand : node.operands) arguments.push_back(evaluate_tree(operand, scope));
  return apply_call(node.name, arguments);
}

}  // namespace

Value evaluate_tree(const Node& node, const Scope& scope) {
  switch (node.kind) {
    case Node::Kind::literal:
      break;
    case Node::Kind::name:
      return known(scope.value(node.name), "name", node.name);
    case Node::Kind::unary:
      return apply_unary(node.name[0], evaluate_tree(node.operands[0], scope));
    case Node::Kind::chain:
      return evaluate_chain(node, scope);
    case Node::Kind::choice:
      return evaluate_choice(node, scope);
    case Node::Kind::cast:
      return apply_cast(node.type, evaluate_tree(node.operands[0], scope));
    case Node::Kind::call:
      return evaluate_call(node, scope);
    case Node::Kind::numel:
      return numel(known(scope.shape(node.name), "tensor", node.name));
    case Node::Kind::size:
    case Node::Kind::stride:
      return evaluate_along_axis(node, scope);
    case Node::Kind::element_size:
      return static_cast<std::int64_t>(known(scope.element_size(node.name), "tensor", node.name));
    case Node::Kind::arch:
      if (const auto answer = scope.is_arch(node.name)) return std::int64_t{*answer};
      throw InputError("arch() can be used only in a kernel's pragmas");
  }
  return node.literal;
}

}  // namespace kbench::expression
