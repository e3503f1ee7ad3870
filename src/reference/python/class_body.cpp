#include "python/class_body.h"

#include "kbench/core/error.h"
#include "python/variables.h"

namespace kbench::python {
namespace {

// Members are evaluated in the scope around the class, where they cannot see one another.
void require_independent(const Expression& value, const Names& members, const Location& where) {
  if (value.function) {
    for (const Expression& fallback : value.parts) require_independent(fallback, members, where);
    return;
  }
  for (const GlobalUse& use : global_uses(value)) {
    if (members.contains(use.name))
      throw InputError(where,
                       "a class's member cannot be made from another, as " + use.name + " is");
  }
}

}  // namespace

Expression class_of(const std::string& name, Expression bases, Block body,
                    const std::string& path) {
  using Kind = Expression::Kind;
  const int line = bases.line;
  Expression methods{Kind::dict, line};
  Expression constants{Kind::dict, line};
  Names members;
  for (Statement& statement : body) {
    const Location where{path, statement.line};
    std::vector<Expression>& parts = statement.parts;
    const bool is_docstring = statement.kind == Statement::Kind::expression &&
                              (parts[0].kind == Kind::string || parts[0].kind == Kind::message);
    if (is_docstring) continue;
    if (statement.kind != Statement::Kind::assign || parts.size() != 2 ||
        parts[1].kind != Kind::name) {
      throw InputError(where, "only methods and constants may stand in a class");
    }
    const std::string& member = parts[1].text;
    if (member.starts_with("__") && member != "__init__" && member != "__call__")
      throw InputError(where, "a class in a reference cannot have " + member);
    require_independent(parts[0], members, where);
    if (!members.insert(member).second) throw InputError(where, member + " is defined twice");
    Expression& entry = (parts[0].function ? methods : constants).parts.emplace_back();
    entry.kind = Kind::tuple;
    entry.parts.push_back({Kind::string, statement.line, member});
    entry.parts.push_back(std::move(parts[0]));
  }
  Expression call{Kind::call, line};
  call.parts.push_back({Kind::imported, line, std::string(kClassMaker)});
  call.parts.push_back({Kind::string, line, name});
  for (Expression* part : {&bases, &methods, &constants}) call.parts.push_back(std::move(*part));
  return call;
}

}  // namespace kbench::python
