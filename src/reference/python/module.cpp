#include "python/module.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "kbench/core/error.h"
#include "python/statements.h"

namespace kbench::python {
namespace {

// A statement at the top level, with its decorators and the lines that are indented below it.
struct Definition {
  Block statements;
  std::optional<InputError> problem;  // Thrown if it is needed.
  bool is_needed = false;
};

bool is_never_run(const Line& head) {
  std::string compact;
  for (const Token& token : head.tokens) compact += token.text;
  return compact.starts_with("if__name__==__main__:") || compact == "ifTYPE_CHECKING:" ||
         compact == "iftyping.TYPE_CHECKING:";
}

// For a statement that cannot be parsed. Empty if it is no definition.
Names names_in_head(const std::vector<Token>& head) {
  if (head[0].is("def") || head[0].is("class")) return {head[1].text};
  Names names;
  for (const Token& token : head) {
    if (token.is("=") || (token.is(":") && names.size() == 1 && head[2].kind != Token::Kind::end)) {
      return names;
    }
    if (token.kind != Token::Kind::word && !token.is(",")) break;
    if (token.kind == Token::Kind::word) names.insert(token.text);
  }
  return {};
}

bool is_plain_target(const Expression& target) {
  return target.kind != Expression::Kind::subscript && target.kind != Expression::Kind::attribute &&
         std::all_of(target.parts.begin(), target.parts.end(), is_plain_target);
}

bool may_stand_at_top_level(const Statement& statement) {
  const std::vector<Expression>& parts = statement.parts;
  if (statement.kind == Statement::Kind::assign) {
    return std::all_of(parts.begin() + 1, parts.end(), is_plain_target);
  }
  return statement.kind == Statement::Kind::expression &&
         (parts[0].kind == Expression::Kind::string || parts[0].kind == Expression::Kind::message);
}

class ModuleReader {
 public:
  explicit ModuleReader(const std::string& path) : path_(path) {}

  void read(std::span<const Line> lines, const Line& head) {
    const Location where{path_, head.tokens[0].line};
    if (head.indent > 0) throw InputError(where, "unexpected indent");
    if (is_never_run(head)) return;
    Definition definition;
    Names names;
    try {
      definition.statements = parse_block(lines, path_);
      add_bound_names(definition.statements, names);
    } catch (const InputError& error) {
      names = names_in_head(head.tokens);
      if (names.empty()) throw;
      definition.problem = error;
    }
    if (!std::ranges::all_of(definition.statements, may_stand_at_top_level)) {
      throw InputError(where,
                       "only imports, constants, classes and functions may stand at the top level");
    }
    for (const std::string& name : names) binders_[name].push_back(definitions_.size());
    definitions_.push_back(std::move(definition));
  }

  Module finish(const std::string& function) {
    Module module;
    std::vector<std::string> wanted{function};
    Names seen{function};
    while (!wanted.empty()) {
      const auto binders = binders_.find(wanted.back());
      wanted.pop_back();
      if (binders == binders_.end()) continue;
      for (const std::size_t index : binders->second) {
        for (GlobalUse& use : need(definitions_[index])) {
          if (seen.insert(use.name).second) wanted.push_back(use.name);
          use.name = library_name(use.name);
          if (!use.name.empty()) module.library_uses.push_back(std::move(use));
        }
      }
    }
    if (const Expression* value = last_value_of(function)) module.entry = value->function;
    if (!module.entry) {
      throw InputError({path_}, "there is no function " + function + "() at the top level");
    }
    for (Definition& definition : definitions_) {
      for (Statement& statement : definition.statements) {
        if (definition.is_needed && is_wanted(statement, seen)) {
          module.body.push_back(std::move(statement));
        }
      }
    }
    return module;
  }

 private:
  // One line may import several names, of which the others need not be available.
  static bool is_wanted(const Statement& statement, const Names& seen) {
    return statement.parts[0].kind != Expression::Kind::imported ||
           seen.contains(statement.parts[1].text);
  }

  static std::vector<GlobalUse> need(Definition& definition) {
    if (definition.problem) throw InputError(*definition.problem);
    if (std::exchange(definition.is_needed, true)) return {};
    std::vector<GlobalUse> uses;
    for (const Statement& statement : definition.statements) {
      for (GlobalUse& use : global_uses(statement.parts[0])) uses.push_back(std::move(use));
    }
    return uses;
  }

  [[nodiscard]] const Expression* last_value_of(const std::string& name) const {
    const auto binders = binders_.find(name);
    if (binders == binders_.end()) return nullptr;
    const Block& statements = definitions_[binders->second.back()].statements;
    const auto last = std::find_if(statements.rbegin(), statements.rend(),
                                   [&](const auto& one) { return one.parts.back().text == name; });
    return last == statements.rend() ? nullptr : &last->parts[0];
  }

  // Empty for what the file defines itself.
  const std::string& library_name(const std::string& name) {
    const auto [known, is_new] = library_names_.try_emplace(name);
    if (!is_new) return known->second;
    if (!binders_.contains(name)) return known->second = "builtins." + name;
    const Expression* value = last_value_of(name);
    if (value != nullptr && value->kind == Expression::Kind::imported) known->second = value->text;
    return known->second;
  }

  const std::string& path_;
  std::vector<Definition> definitions_;
  std::map<std::string, std::vector<std::size_t>> binders_;
  std::map<std::string, std::string> library_names_;
};

}  // namespace

Module read_module(std::string_view source, const std::string& path, const std::string& function) {
  const std::vector<Line> lines = split_lines(source, path);
  ModuleReader reader(path);
  for (std::size_t first = 0, end = 0; first < lines.size(); first = end) {
    std::size_t head = first;
    while (head + 1 < lines.size() && lines[head].tokens[0].is("@")) ++head;
    end = head + 1;
    while (end < lines.size() && lines[end].indent > 0) ++end;
    reader.read(std::span(lines).subspan(first, end - first), lines[head]);
  }
  return reader.finish(function);
}

}  // namespace kbench::python
