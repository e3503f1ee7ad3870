#pragma once

#include <string>
#include <vector>

#include "kbench/core/dtype.h"
#include "kbench/core/expression.h"

namespace kbench {

struct Expression::Node {
  // clang-format off
  enum class Kind {
    literal, name, unary, chain, choice, cast, call, numel, size, stride, element_size, arch
  };
  // clang-format on
  Kind kind = Kind::literal;
  std::string name;  // Of a value, tensor, function or architecture; or a unary operator.
  std::vector<Node> operands;
  // A chain applies these from left to right, so that `1 + 1 + ...` needs no recursion.
  std::vector<std::string> operators;
  Value literal;
  DType type = DType::int64;  // Of a cast.
};

// Within this folder, an InputError has no location; Expression adds it.
namespace expression {

using Node = Expression::Node;

Node parse_tree(std::string_view text);
Value evaluate_tree(const Node& node, const Scope& scope);

}  // namespace expression
}  // namespace kbench
