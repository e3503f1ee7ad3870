#include "python/variables.h"

#include <algorithm>
#include <functional>

namespace kbench::python {
namespace {

void add_target_names(const Expression& target, Names& names) {
  if (target.kind == Expression::Kind::name) names.insert(target.text);
  if (!is_display(target) && target.kind != Expression::Kind::starred) return;
  for (const Expression& part : target.parts) add_target_names(part, names);
}

// Finds the names that code does not bind in a function or a comprehension of its own.
class FreeNames {
 public:
  // `is_deferred`: in a function or a generator, which may run long after its statement.
  using Found = std::function<void(GlobalUse use, bool is_deferred)>;
  explicit FreeNames(Found found) : found_(std::move(found)) {}

  void visit(const Block& block) {
    for (const Statement& statement : block) {
      visit(statement.parts);
      visit(statement.body);
      visit(statement.otherwise);
    }
  }

  void visit(const std::vector<Expression>& parts) {
    for (const Expression& part : parts) visit(part);
  }

  void visit(const Expression& expression) {
    using Kind = Expression::Kind;
    const Expression* root = &expression;
    std::vector<std::string> attributes;
    for (; root->kind == Kind::attribute; root = &root->parts[0]) attributes.push_back(root->text);
    if (root->kind == Kind::name) {
      const auto binds = [&](const Names* scope) { return scope->contains(root->text); };
      if (std::any_of(scopes_.begin(), scopes_.end(), binds)) return;
      found_({root->text, {attributes.rbegin(), attributes.rend()}, root->line}, deferrals_ > 0);
    } else if (root->kind == Kind::comprehension) {
      visit_comprehension(*root);
    } else {
      visit(root->parts);
      if (root->function)
        within(root->function->locals, true, [&] { visit(root->function->body); });
    }
  }

 private:
  // Its first iterable belongs to the scope around it.
  void visit_comprehension(const Expression& comprehension) {
    const std::vector<Expression>& parts = comprehension.parts;
    Names targets;
    for (std::size_t i = 1; i < parts.size(); ++i) add_target_names(parts[i].parts[0], targets);
    const Expression& outermost = parts[1].parts[1];
    visit(outermost);
    within(targets, comprehension.text == ")", [&] {
      visit(parts[0]);
      for (std::size_t i = 1; i < parts.size(); ++i) {
        for (const Expression& part : parts[i].parts) {
          if (&part != &outermost) visit(part);
        }
      }
    });
  }

  void within(const Names& scope, bool defers, const std::function<void()>& action) {
    scopes_.push_back(&scope);
    deferrals_ += defers ? 1 : 0;
    action();
    deferrals_ -= defers ? 1 : 0;
    scopes_.pop_back();
  }

  Found found_;
  std::vector<const Names*> scopes_;
  int deferrals_ = 0;
};

// Goes backwards, so the first mention that it meets is the last. A loop counts as one statement.
void mark_last_uses(Block& block, Names& unseen) {
  for (auto statement = block.rbegin(); statement != block.rend(); ++statement) {
    FreeNames finder([&](GlobalUse use, bool /*is_deferred*/) {
      if (unseen.erase(use.name) > 0) statement->last_uses.push_back(std::move(use.name));
    });
    if (statement->kind == Statement::Kind::branch) {
      mark_last_uses(statement->otherwise, unseen);
      mark_last_uses(statement->body, unseen);
    } else {
      finder.visit(statement->body);
      finder.visit(statement->otherwise);
    }
    finder.visit(statement->parts);
  }
}

}  // namespace

void add_bound_names(const Block& block, Names& names) {
  using Kind = Statement::Kind;
  for (const Statement& statement : block) {
    const Kind kind = statement.kind;
    if (kind == Kind::augment || kind == Kind::remove || kind == Kind::for_loop) {
      add_target_names(statement.parts[0], names);
    }
    for (std::size_t i = 1; kind == Kind::assign && i < statement.parts.size(); ++i) {
      add_target_names(statement.parts[i], names);
    }
    add_bound_names(statement.body, names);
    add_bound_names(statement.otherwise, names);
  }
}

std::shared_ptr<const Function> with_variables_found(Function function) {
  add_bound_names(function.body, function.locals);
  Names releasable = function.locals;
  if (function.name != "lambda") {  // Its variables end with its one statement anyway.
    FreeNames([&](const GlobalUse& use, bool is_deferred) {
      if (is_deferred) releasable.erase(use.name);
    }).visit(function.body);
    mark_last_uses(function.body, releasable);
  }
  return std::make_shared<const Function>(std::move(function));
}

std::vector<GlobalUse> global_uses(const Expression& value) {
  std::vector<GlobalUse> uses;
  FreeNames finder([&](GlobalUse use, bool /*is_deferred*/) { uses.push_back(std::move(use)); });
  finder.visit(value);
  return uses;
}

}  // namespace kbench::python
