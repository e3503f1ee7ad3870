#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "case_scope.h"
#include "kbench/compiler/compiler.h"

namespace kbench {

// Whether the launch's kernel is compiled even if no case launches it. A template is not, nor is a
// kernel that exists only inside an #if, perhaps for another architecture.
bool is_always_compiled(const KernelFile& file, const LaunchPragma& launch);

// The kernel that this launch runs in a case that is not skipped. Unset if the launch does not
// fire, or has a fault that planning will report.
std::optional<std::string> launched_kernel(const CaseScope& scope, const LaunchPragma& launch);

// False for a case that is skipped, or whose `require` has a fault.
bool case_runs(const CaseScope& scope);

struct KernelChoice {
  std::vector<NameQuery> kernels;
  std::vector<NameQuery> fields;  // Constants that lay out their arguments in braces.
};

// What to compile. Unset if that depends on constants that are not known yet.
std::optional<KernelChoice> choose_kernels(const KernelFile& file, std::span<const Case> cases,
                                           const Target& target, const Constants& constants);

// Compiled kernels by the names they were asked for.
class KernelIndex {
 public:
  KernelIndex(const std::vector<NameQuery>& queries, const CodeObject& code);

  [[nodiscard]] std::size_t index_of(const std::string& name) const { return indices_.at(name); }
  [[nodiscard]] const CompiledKernel& at(const std::string& name) const {
    return code_.kernels.at(index_of(name));
  }

 private:
  const CodeObject& code_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace kbench
