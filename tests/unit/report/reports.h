#pragma once

#include <gmock/gmock.h>

#include "kbench/report/report.h"
#include "support/example_results.h"

namespace kbench::test {

// Ends or opens something in each format, and holds what is not text.
inline constexpr const char* kHostile =
    "=1+1,\"q\" </script><img src=x onerror=\"document.title='run'\"><!-- ]]> &amp; `a|b` \\ "
    "/* page.js */ \x1b[31m\xff é";
inline constexpr const char* kHostileShown =
    "=1+1,\"q\" </script><img src=x onerror=\"document.title='run'\"><!-- ]]> &amp; `a|b` \\ "
    "/* page.js */ \\x1b[31m\\xff é";

inline Result passed_at(const std::string& task, const std::string& kernel, double speedup) {
  Result result = passed_result();
  result.task = task;
  result.kernel = kernel;
  result.speedup = Speedup{speedup, speedup};
  return result;
}

inline Report report_of(std::vector<Result> results, std::vector<std::string> problems = {}) {
  return make_report({{run_of(std::move(results))}, std::move(problems)});
}

// In level1, softmax passes at 0.5x and 2x and is once wrong, and gelu does not compile.
inline Report mixed_report() {
  return report_of({passed_at("level1/softmax", "slow.hip", 0.5),
                    passed_at("level1/softmax", "fast.hip", 2), wrong_result(), uncompiled_result(),
                    passed_at("level2/mlp", "mlp.hip", 8)});
}

// One wrong result, with kHostile wherever a user's text can be.
inline Report hostile_report() {
  Result result = wrong_result();
  result.task = result.kernel = result.message = result.repeat = result.reason = kHostile;
  result.defines = {{"TILE", kHostile}};
  result.cases[0].name = result.form = kHostile;
  result.library_ops = {kHostile};
  result.diagnostics = {{{kHostile, 1, 1}, "warning", kHostile, kHostile}};
  Run run = run_of({result});
  run.device.name = run.versions["compiler"] = kHostile;
  return make_report({{run}, {kHostile}});
}

}  // namespace kbench::test
