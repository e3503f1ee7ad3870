#include <fmt/format.h>

#include "kbench/report/comparison.h"
#include "table.h"

namespace kbench {
namespace {

using namespace report;

Ink ink_of_change(const KernelChange& kernel) {
  if (kernel.regression) return Ink::red;
  const bool better = kernel.change == Change::faster || kernel.change == Change::mended;
  return better ? Ink::green : Ink::yellow;
}

std::string signed_percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

void add_rows_of_change(const KernelChange& kernel, std::vector<Row>& rows) {
  const auto verdict = [](const Result* side) {
    return Cell{side == nullptr ? "" : status_label(side->status)};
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
                    {"  " + one.name, Ink::dim},
                    {" "},
                    {" "},
                    {format_time(one.old_ms)},
                    {format_time(one.new_ms)},
                    {signed_percent(one.time_ratio), Ink::dim}});
  }
}

}  // namespace

std::string format_comparison(const Comparison& comparison, TextStyle style) {
  Table table{
      {{"Change"}, {"Task"}, {"Type"}, {"Kernel"}, {"Old"}, {"New"}, {"Time", Align::right}}};
  for (const KernelChange& kernel : comparison.kernels) {
    if (kernel.change != Change::none) add_rows_of_change(kernel, table.rows);
  }
  std::string text = table.rows.empty() ? "" : format_table(table, style) + '\n';
  for (const std::string& note : comparison.notes) text += note + '\n';

  std::vector<std::string> counts;
  for (const Change change : kChanges) {
    const std::size_t count = comparison.count(change);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, to_string(change)));
  }
  if (counts.empty()) return text;
  return fmt::format("{}{}\nRegressions (broke, or over {}% slower): {}\n", text,
                     fmt::join(counts, ", "), comparison.threshold_percent,
                     comparison.regressions());
}

}  // namespace kbench
