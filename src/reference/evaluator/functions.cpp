#include "evaluator/functions.h"

#include <c10/util/ScopeExit.h>

#include <algorithm>

#include "evaluator/evaluator.h"
#include "kbench/core/limits.h"

namespace kbench::python {
namespace {

[[noreturn]] void refuse_call(const Function& function, const std::string& cause) {
  refuse(function.name + "() " + cause);
}

void bind_positional(const Function& function, Objects values, Scope& scope) {
  auto next = values.begin();
  for (const Parameter& parameter : function.parameters) {
    if (parameter.kind == Parameter::Kind::rest) {
      scope.values[parameter.name] = make_tuple({next, values.end()});
      return;
    }
    if (parameter.kind != Parameter::Kind::positional || next == values.end()) continue;
    scope.values[parameter.name] = std::move(*next++);
  }
  if (next != values.end()) refuse_call(function, "is given too many arguments");
}

void bind_keywords(const Function& function, decltype(Arguments::keywords) keywords, Scope& scope) {
  const std::vector<Parameter>& parameters = function.parameters;
  DictPtr others;
  if (!parameters.empty() && parameters.back().kind == Parameter::Kind::other_keywords) {
    scope.values[parameters.back().name] = others = std::make_shared<Dict>();
  }
  for (auto& keyword : keywords) {
    const std::string& name = keyword.first;
    const bool is_known = std::ranges::any_of(parameters, [&](const Parameter& parameter) {
      return parameter.kind <= Parameter::Kind::keyword_only && parameter.name == name;
    });
    if (is_known) {
      if (scope.values.contains(name)) refuse_call(function, "is given '" + name + "' twice");
      scope.values[name] = std::move(keyword.second);
    } else if (others) {
      others->entries.emplace_back(name, std::move(keyword.second));
    } else {
      refuse_call(function, "has no parameter '" + name + "'");
    }
  }
}

void bind_defaults(const Function& function, const Defaults& defaults, Scope& scope) {
  for (const Parameter& parameter : function.parameters) {
    if (scope.values.contains(parameter.name)) continue;
    if (!parameter.has_default)
      refuse_call(function, "needs the argument '" + parameter.name + "'");
    scope.values[parameter.name] = defaults.at(parameter.name);
  }
}

}  // namespace

CallablePtr make_function(const Function& function, Defaults defaults,
                          std::shared_ptr<Scope> outer) {
  auto run_body = [&function, defaults = std::move(defaults),
                   outer = std::move(outer)](Arguments arguments) {
    auto scope = std::make_shared<Scope>(Scope{outer, &function.locals, outer->is_prelude});
    bind_positional(function, std::move(arguments.positional), *scope);
    bind_keywords(function, std::move(arguments.keywords), *scope);
    bind_defaults(function, defaults, *scope);

    Run& run = Run::current();
    const int caller_line = run.line;
    const int caller_depth = run.call_depth;
    const auto leave = c10::make_scope_exit([&] { run.call_depth = caller_depth; });
    if (!outer->is_prelude && ++run.call_depth > limits::kReferenceCallDepth) {
      refuse("calls nest deeper than the limit of " + std::to_string(limits::kReferenceCallDepth));
    }
    Evaluator evaluator(std::move(scope));
    evaluator.execute(function.body);
    run.line = caller_line;
    return evaluator.take_result();
  };
  return make_callable(function.name, std::move(run_body));
}

}  // namespace kbench::python
