// The field names are those that AgentKernelArena's src/evaluator.py writes.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "kbench/core/files.h"
#include "kbench/report/report.h"
#include "standing.h"
#include "text.h"

namespace kbench::report {
namespace {

constexpr std::size_t kArenaNameBytes = 150;

std::string yaml_text(std::string_view text) {
  if (text.empty()) return "null";
  return '"' + escaped(printable_lines(text), {{'\\', "\\\\"}, {'"', "\\\""}, {'\n', "\\n"}}) + '"';
}

// Over the scored cases. The arena reads 0 as "not measured".
struct ArenaTimes {
  double reference_ms = 0;
  double kernel_ms = 0;
  double speedup = 0;
  int cases = 0;
};

ArenaTimes arena_times(const Result& result) {
  ArenaTimes times{.speedup = counted_speedup(result).value_or(0)};
  if (times.speedup == 0) return {};
  for (const CaseResult& one : result.cases) {
    if (!one.scored || !one.timing.reference_ms || !one.timing.kernel_ms) continue;
    times.reference_ms += *one.timing.reference_ms;
    times.kernel_ms += *one.timing.kernel_ms;
    ++times.cases;
  }
  times.reference_ms /= std::max(times.cases, 1);
  times.kernel_ms /= std::max(times.cases, 1);
  return times;
}

std::string arena_yaml(const Result& result, const DeviceRecord& device) {
  const bool compiled = did_compile(result);
  const bool right = is_accepted(result);
  const std::string failure = right ? "" : failure_details(result);
  // The arena would turn any time into a score.
  const std::string caveat = timing_caveat(device);
  const ArenaTimes times = caveat.empty() ? arena_times(result) : ArenaTimes{};

  std::string text;
  const auto field = [&text](std::string_view name, const auto& value) {
    text += fmt::format("{}: {}\n", name, value);
  };
  // YAML 1.1 reads 1e-05 as a string.
  const auto decimal = [](double value) { return fmt::format("{:.9f}", value); };
  field("task_name", yaml_text(result.task));
  field("pass_compilation", compiled);
  field("compilation_error_message", yaml_text(compiled ? "" : failure));
  field("pass_correctness", right);
  field("correctness_error_message", yaml_text(compiled ? failure : ""));
  field("base_execution_time", decimal(times.reference_ms));
  field("best_optimized_execution_time", decimal(times.kernel_ms));
  field("speedup_ratio", decimal(times.speedup));
  field("baseline_benchmark_methods", times.cases > 0 ? "[kbench]" : "[]");
  field("optimized_benchmark_methods", times.cases > 0 ? "[kbench]" : "[]");
  field("benchmark_method_consistent", times.cases > 0);
  field("valid_baseline_cases", times.cases);
  field("valid_optimized_cases", times.cases);
  field("speedup_calculation_error_message", yaml_text(caveat));
  field("optimization_summary",
        yaml_text(fmt::format("kbench judged {} on {}", result.kernel, describe_device(device))));
  return text;
}

std::string arena_folder_name(const Result& result, std::size_t place) {
  std::string name = fmt::format("{:06}_{}_{}", place, result.task,
                                 std::filesystem::path(result.kernel).stem().string());
  const auto is_odd = [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; };
  std::replace_if(name.begin(), name.end(), is_odd, '_');
  return name.substr(0, kArenaNameBytes);
}

}  // namespace
}  // namespace kbench::report

namespace kbench {

void write_arena_results(const Report& report, const std::filesystem::path& folder) {
  for (std::size_t place = 0; place < report.run.results.size(); ++place) {
    const Result& result = report.run.results[place];
    if (report::is_baseline(result)) continue;
    write_atomically(folder / report::arena_folder_name(result, place) / "task_result.yaml",
                     report::arena_yaml(result, report.run.device));
  }
}

}  // namespace kbench
