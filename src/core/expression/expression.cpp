#include "kbench/core/expression.h"

#include <fmt/format.h>

#include <algorithm>

#include "expression/arithmetic.h"
#include "expression/node.h"
#include "kbench/core/ascii.h"

namespace kbench {
namespace {

using NodeKind = Expression::Node::Kind;

// Runs `action`, and says which expression an error without a location is in.
template <class Action>
auto blaming(const Expression& expression, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (!error.where().file.empty()) throw;
    const std::string& text = expression.text();
    constexpr std::size_t kShown = 80;
    const bool says_all = text.empty() || error.cause().find("'" + text + "'") != text.npos;
    throw InputError(expression.where(),
                     says_all ? error.cause()
                              : fmt::format("in '{:.{}}{}': {}", text, kShown,
                                            text.size() > kShown ? "..." : "", error.cause()));
  }
}

void collect_names(const Expression::Node& node, std::initializer_list<NodeKind> kinds,
                   std::vector<std::string>& names) {
  if (std::find(kinds.begin(), kinds.end(), node.kind) != kinds.end() &&
      std::find(names.begin(), names.end(), node.name) == names.end()) {
    names.push_back(node.name);
  }
  for (const Expression::Node& operand : node.operands) collect_names(operand, kinds, names);
}

}  // namespace

double to_double(const Value& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

bool is_true(const Value& value) { return to_double(value) != 0; }

std::string to_string(const Value& value) {
  return std::visit([](auto number) { return fmt::to_string(number); }, value);
}

std::optional<std::vector<std::int64_t>> Scope::shape(std::string_view) const { return {}; }
std::optional<std::vector<std::int64_t>> Scope::strides(std::string_view) const { return {}; }
std::optional<std::size_t> Scope::element_size(std::string_view) const { return {}; }
std::optional<bool> Scope::is_arch(std::string_view) const { return {}; }

Expression Expression::parse(std::string_view text, Location where) {
  Expression result;
  result.text_ = ascii::trim(text);
  result.where_ = std::move(where);
  result.root_ = std::make_shared<const Node>(
      blaming(result, [&] { return expression::parse_tree(result.text_); }));
  return result;
}

Value Expression::evaluate(const Scope& scope) const {
  if (!root_) return std::int64_t{0};
  return blaming(*this, [&] { return expression::evaluate_tree(*root_, scope); });
}

std::int64_t Expression::evaluate_integer(const Scope& scope) const {
  const Value value = evaluate(scope);
  return blaming(*this, [&] { return expression::to_whole(value); });
}

std::vector<std::string> Expression::value_names() const {
  std::vector<std::string> names;
  if (root_) collect_names(*root_, {NodeKind::name}, names);
  return names;
}

std::vector<std::string> Expression::tensor_names() const {
  std::vector<std::string> names;
  if (root_)
    collect_names(
        *root_, {NodeKind::numel, NodeKind::size, NodeKind::stride, NodeKind::element_size}, names);
  return names;
}

}  // namespace kbench
