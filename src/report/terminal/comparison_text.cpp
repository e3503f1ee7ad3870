#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "fields.h"
#include "kbench/report/comparison.h"
#include "kbench/report/json.h"
#include "table.h"

namespace kbench {
namespace {

std::vector<std::pair<Change, std::size_t>> counts_of_changes(const Comparison& comparison) {
  std::vector<std::pair<Change, std::size_t>> counts;
  for (int i = 0; i <= static_cast<int>(Change::none); ++i) {
    counts.emplace_back(static_cast<Change>(i), comparison.count(static_cast<Change>(i)));
  }
  return counts;
}

report::Ink ink_of_change(const KernelChange& kernel) {
  if (kernel.regression) return report::Ink::red;
  const bool better = kernel.change == Change::faster || kernel.change == Change::mended;
  return better ? report::Ink::green : report::Ink::yellow;
}

std::string signed_percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

void add_rows_of_change(const KernelChange& kernel, std::vector<report::Row>& rows) {
  const auto verdict = [](const Result* side) {
    return report::Cell{side == nullptr ? "" : report::status_label(side->status)};
  };
  const Result& latest = kernel.latest();
  rows.push_back({{std::string(to_string(kernel.change)), ink_of_change(kernel)},
                  {latest.task},
                  {latest.dtype},
                  {latest.kernel},
                  verdict(kernel.before),
                  verdict(kernel.after),
                  {kernel.time_ratio ? signed_percent(*kernel.time_ratio) : ""}});
  for (const CaseChange& one : kernel.cases) {
    rows.push_back({{" "},
                    {"  " + one.name, report::Ink::dim},
                    {" "},
                    {" "},
                    {report::format_time(one.old_ms)},
                    {report::format_time(one.new_ms)},
                    {signed_percent(one.time_ratio), report::Ink::dim}});
  }
}

Json json_of_side(const Result* side) {
  if (side == nullptr) return nullptr;
  return {{"kernel", side->kernel},
          {"status", to_string(side->status)},
          {"message", side->message},
          {"speedup", side->speedup ? Json(side->speedup->geomean) : Json()}};
}

Json json_of_change(const KernelChange& kernel) {
  Json cases = Json::array();
  for (const CaseChange& one : kernel.cases) {
    cases.push_back({{"name", one.name},
                     {"old_ms", one.old_ms},
                     {"new_ms", one.new_ms},
                     {"time_ratio", one.time_ratio}});
  }
  return {{"task", kernel.latest().task},
          {"dtype", kernel.latest().dtype},
          {"change", to_string(kernel.change)},
          {"regression", kernel.regression},
          {"old", json_of_side(kernel.before)},
          {"new", json_of_side(kernel.after)},
          {"time_ratio", kernel.time_ratio ? Json(*kernel.time_ratio) : Json()},
          {"cases", cases}};
}

}  // namespace

std::string format_comparison(const Comparison& comparison, TextStyle style) {
  std::vector<report::Row> rows;
  for (const KernelChange& kernel : comparison.kernels) {
    if (kernel.change != Change::none) add_rows_of_change(kernel, rows);
  }
  std::string text = report::format_table({{"Change"},
                                           {"Task"},
                                           {"Type"},
                                           {"Kernel"},
                                           {"Old"},
                                           {"New"},
                                           {"Time", report::Align::right}},
                                          rows, style);
  if (!rows.empty()) text += '\n';
  for (const std::string& note : comparison.notes) text += note + '\n';

  std::vector<std::string> counts;
  for (const auto& [change, count] : counts_of_changes(comparison)) {
    if (count > 0) counts.push_back(fmt::format("{} {}", count, to_string(change)));
  }
  if (counts.empty()) return text;
  return fmt::format("{}{}\nRegressions (broke, or over {}% slower): {}\n", text,
                     fmt::join(counts, ", "), comparison.threshold_percent,
                     comparison.regressions());
}

std::string comparison_json(const Comparison& comparison) {
  Json summary{{"regressions", comparison.regressions()}};
  for (const auto& [change, count] : counts_of_changes(comparison)) {
    summary[std::string(to_string(change))] = count;
  }
  Json changes = Json::array();
  for (const KernelChange& kernel : comparison.kernels) changes.push_back(json_of_change(kernel));
  return to_text({{"schema", report::kSchema},
                  {"device", comparison.device.name},
                  {"threshold_percent", comparison.threshold_percent},
                  {"summary", summary},
                  {"changes", changes},
                  {"notes", comparison.notes},
                  {"problems", comparison.problems}},
                 2);
}

}  // namespace kbench
