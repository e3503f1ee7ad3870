#pragma once

#include "python/syntax.h"

// Which names a piece of code binds, and which it takes from outside.
namespace kbench::python {

inline bool is_display(const Expression& expression) {
  return expression.kind == Expression::Kind::tuple || expression.kind == Expression::Kind::list;
}

void add_bound_names(const Block& block, Names& names);

// Fills in the function's locals, and each statement's last uses.
std::shared_ptr<const Function> with_variables_found(Function function);

// Such as `F.relu`: the name "F" with the attribute "relu".
struct GlobalUse {
  std::string name;
  std::vector<std::string> attributes;
  int line = 0;
};

// Of an expression at the top level, with the functions in it.
std::vector<GlobalUse> global_uses(const Expression& value);

}  // namespace kbench::python
