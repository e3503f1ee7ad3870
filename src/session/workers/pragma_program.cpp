#include "pragma_program.h"

namespace kbench {
namespace {

// One file's requests differ only in their names, and most files need the same at every size.
class RememberingCompiler {
 public:
  Compilation operator()(const CompileRequest& request) {
    const Names key{names_of(request.kernels), names_of(request.constants)};
    const auto known = compiled_.find(key);
    return known != compiled_.end() ? known->second : compiled_[key] = compile(request);
  }

 private:
  using Names = std::array<std::vector<std::string>, 2>;

  static std::vector<std::string> names_of(const std::vector<NameQuery>& queries) {
    std::vector<std::string> names;
    names.reserve(queries.size());
    for (const NameQuery& query : queries) names.push_back(query.name);
    return names;
  }

  std::map<Names, Compilation> compiled_;
};

}  // namespace

Program build_pragma_program(const KernelFile& file, const CompileOrder& order,
                             const std::function<void()>& before_check) {
  RememberingCompiler compiler;
  Program program =
      build_program(file, order.cases, order.target, order.defines, std::ref(compiler));
  if (program.failure || order.unrun_cases.empty()) return program;

  before_check();
  Program unrun;
  try {
    unrun = build_program(file, order.unrun_cases, order.target, order.defines, std::ref(compiler));
  } catch (const ProcessKilled&) {
    throw;
  } catch (const MachineError& error) {
    unrun.failure = {Status::machine_error, "compiler_failed", error.what()};
  }
  if (unrun.failure && unrun.failure->status == Status::compile_error) return unrun;
  for (std::size_t i = 0; i < order.unrun_cases.size(); ++i) {
    program.plans.push_back({.failure = unrun.failure ? unrun.failure : unrun.plans[i].failure});
  }
  program.unrun_kernels = launched_kernels(unrun);
  return program;
}

}  // namespace kbench
