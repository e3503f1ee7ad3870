#include "kbench/plan/program.h"

#include <fmt/format.h>

#include <algorithm>

#include "case_planner.h"
#include "check/name_check.h"
#include "check/type_check.h"
#include "kbench/core/suggestion.h"
#include "kbench/plan/build_choices.h"

namespace kbench {
namespace {

// The compiler knows nothing of dims and tensors, so it cannot suggest them.
void suggest_names(std::vector<Diagnostic>& diagnostics, const PragmaNames& names) {
  for (Diagnostic& diagnostic : diagnostics) {
    const auto says = [&](const std::string& text) {
      return diagnostic.message.find(text) != std::string::npos;
    };
    for (const NameQuery& query : names.constants) {
      const bool is_about_it = diagnostic.where.line == query.where.line &&
                               diagnostic.where.file == query.where.file &&
                               (says("'" + query.name + "'") || says('"' + query.name + '"'));
      const bool is_known = std::ranges::count(names.suggestions, query.name) > 0;
      if (is_about_it && !is_known && !says("did you mean")) {
        diagnostic.message += did_you_mean(query.name, names.suggestions);
      }
    }
  }
}

void check_name_clashes(const PragmaNames& names, const Constants& constants,
                        const CaseScope& scope) {
  for (const NameQuery& query : names.constants) {
    const auto constant = constants.values.find(query.name);
    if (!query.may_be_absent || constant == constants.values.end()) continue;
    const std::optional<Value> given = scope.given_value(query.name);
    if (!given) {
      throw InputError(query.where,
                       fmt::format("'{}' is already a constant of the file", query.name));
    }
    // A float constant holds the nearest float to a real dim.
    const double in_file = to_double(constant->second);
    const auto* real = std::get_if<double>(&*given);
    if (in_file == to_double(*given) || (real != nullptr && in_file == static_cast<float>(*real))) {
      continue;
    }
    throw InputError(query.where,
                     fmt::format("'{}' is ambiguous: the file's constant is {}, but kbench gives "
                                 "that name the value {}. Rename the constant",
                                 query.name, to_string(constant->second), to_string(*given)));
  }
}

// Throws InputError for a compile_error that is not the compiler's own.
void compile_and_plan(const CompileFunction& compiler, const KernelFile& file,
                      std::span<const Case> cases, const Target& target, Program& program) {
  const PragmaNames names = check_names(file, cases, program.defines);
  Constants constants = constants_from_defines(file, program.defines);
  CompileRequest request{file.source, program.defines, options_of(file), {}, {}, target};
  request.include_folders = file.include_folders;
  const auto compile_with = [&](KernelChoice choice, const std::vector<NameQuery>& wanted) {
    request.kernels = std::move(choice.kernels);
    request.constants = std::move(choice.fields);
    request.constants.insert(request.constants.end(), wanted.begin(), wanted.end());
    Compilation compilation = compiler(request);
    constants.values.merge(compilation.constants);
    constants.complete = true;
    return compilation;
  };
  const auto choice = choose_kernels(file, cases, target, constants);
  Compilation compilation = compile_with(choice.value_or(KernelChoice()), names.constants);
  if (!choice && compilation.code) {
    compilation = compile_with(choose_kernels(file, cases, target, constants).value(), {});
  }
  program.diagnostics = std::move(compilation.diagnostics);
  if (!compilation.code) return suggest_names(program.diagnostics, names);

  const KernelIndex index(request.kernels, *compilation.code);
  std::vector<CasePlan> plans;
  for (const Case& which : cases) {
    const CaseScope scope(file, which, target, constants);
    check_name_clashes(names, constants, scope);
    check_types(file, scope, index);
    plans.push_back(plan_case(file, scope, index, target.limits));
  }
  program.plans = std::move(plans);
  program.code.push_back(std::move(*compilation.code));
}

}  // namespace

std::set<std::string> launched_kernels(const Program& program) {
  std::set<std::string> names;
  const auto add = [&](const Call& call) {
    for (const Step& step : call.steps) {
      if (const auto* launch = std::get_if<LaunchStep>(&step)) {
        names.insert(program.code[launch->code].kernels[launch->kernel].resources.name);
      }
    }
  };
  for (const CasePlan& plan : program.plans) {
    add(plan.call);
    if (plan.second) add(plan.second->call);
  }
  return names;
}

Failure compile_failure(std::span<const Diagnostic> diagnostics) {
  const auto error = std::ranges::find(diagnostics, "error", &Diagnostic::severity);
  return {Status::compile_error, "compile",
          error == diagnostics.end() ? "the kernel does not compile"
                                     : InputError(error->where, error->message).what()};
}

Program build_program(const KernelFile& file, std::span<const Case> cases, const Target& target,
                      const Defines& defines, const CompileFunction& compiler) {
  Program program;
  program.defines = with_tuning_defaults(file, defines);
  try {
    compile_and_plan(compiler, file, cases, target_for_file(file, target), program);
    locate_option_errors(file, program.diagnostics);
  } catch (const InputError& error) {
    program.diagnostics.insert(program.diagnostics.begin(),
                               {error.where(), "error", error.cause(), ""});
  }
  for (Diagnostic& diagnostic : program.diagnostics) {
    if (diagnostic.source_line.empty())
      diagnostic.source_line = source_line(file, diagnostic.where);
  }
  if (program.code.empty()) program.failure = compile_failure(program.diagnostics);
  return program;
}

}  // namespace kbench
