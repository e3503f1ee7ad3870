#pragma once

#include <gtest/gtest.h>

#include "kbench/compiler/compiler.h"

namespace kbench {

constexpr int kPragmaLine = 900;

// Compiles for the arch that is the test's parameter.
class Compile : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    request_.target = GetParam() == "cpu" ? cpu_target(64) : target_for_arch(GetParam());
    const CompilerInfo compiler = describe_compiler(request_.target.platform);
    if (!compiler.available) GTEST_SKIP() << compiler.advice;
  }

  // The queries are on lines of their own, from kPragmaLine on.
  Compilation run(const std::string& source, const std::vector<std::string>& kernels,
                  const std::vector<std::string>& constants = {},
                  const std::vector<std::string>& maybe_constants = {}) {
    CompileRequest request = request_;
    request.source = "#line 1 \"my kérnel.hip\"\n" + source + "\n";
    int line = kPragmaLine;
    const auto next = [&] { return Location{"my kérnel.hip", line++}; };
    for (const std::string& name : kernels) request.kernels.push_back({name, next()});
    for (const std::string& name : constants) request.constants.push_back({name, next()});
    for (const std::string& name : maybe_constants)
      request.constants.push_back({name, next(), true});
    return compile(request);
  }

  [[nodiscard]] bool on_gpu() const { return request_.target.platform != Platform::cpu; }

  CompileRequest request_;
};

inline std::vector<std::string> messages(const Compilation& compilation,
                                         const std::string& severity = "") {
  std::vector<std::string> lines;
  for (const Diagnostic& diagnostic : compilation.diagnostics) {
    if (!severity.empty() && diagnostic.severity != severity) continue;
    lines.push_back(diagnostic.where.file + ":" + std::to_string(diagnostic.where.line) + ": " +
                    diagnostic.message);
  }
  return lines;
}

}  // namespace kbench
