#include "descriptions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "kbench/results/baseline.h"
#include "kbench/results/verdict.h"
#include "text.h"

namespace kbench::report {
namespace {

std::string describe_counts(const auto& records, auto has_passed) {
  std::map<Status, int> others;
  for (const auto& record : records) {
    if (!has_passed(record)) ++others[record.status];
  }
  std::string text = fmt::format(
      "{}/{} passed", std::count_if(records.begin(), records.end(), has_passed), records.size());
  for (const auto& [status, count] : others)
    text += fmt::format(", {} {}", count, to_string(status));
  std::replace(text.begin(), text.end(), '_', ' ');
  return text;
}

}  // namespace

std::string describe_counts(const std::vector<CaseResult>& cases) {
  return describe_counts(cases, [](const CaseResult& one) { return one.status == Status::passed; });
}

std::string describe_counts(const std::vector<Result>& results) {
  return describe_counts(results, passed);
}

std::string describe_defines(const Result& result) {
  std::string text;
  for (const auto& [name, value] : result.defines) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  }
  return text;
}

std::string describe_host_code(const Result& result) {
  if (result.form.empty() || result.form == "pragmas") return "";
  if (!result.launches) return result.form;
  return fmt::format("{}, {} {}", result.form, *result.launches,
                     result.launches == 1 ? "launch" : "launches");
}

std::string describe_library_ops(const Result& result) {
  const std::string share = library_share_text(result);
  return fmt::format("{}{}", fmt::join(result.library_ops, ", "),
                     share.empty() ? "" : " (" + share + " of the time)");
}

std::string library_share_text(const Result& result) {
  if (result.library_ops.empty() || !result.library_share) return "";
  return format_share(*result.library_share);
}

std::string describe_device(const DeviceRecord& device) {
  if (device.kind.empty()) return "none";
  return fmt::format("{} ({}, {} lanes)", device.name, architecture_name(device), device.wave_size);
}

std::string describe_attention(const Result& result) {
  return fmt::format("{}{}", fmt::join(result.attention_backends, ", "),
                     has_slow_baseline(result) ? " (slow)" : "");
}

std::string timing_caveat(const DeviceRecord& device) {
  return times_mean_something(device)
             ? ""
             : "Times are from the CPU device: they say nothing about a GPU.";
}

std::string timing_caveat(const Run& run) {
  if (!times_mean_something(run.device)) return timing_caveat(run.device);
  const auto slow = std::ranges::count_if(run.results, has_slow_baseline);
  if (slow == 0) return "";
  return fmt::format(
      "Results whose baseline took attention's slow math path, which inflates speedups: {}.", slow);
}

}  // namespace kbench::report
