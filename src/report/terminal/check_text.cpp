#include "kbench/report/terminal.h"
#include "table.h"
#include "tally.h"
#include "verdict.h"

namespace kbench::report {
namespace {

Cell count_cell(const std::optional<int>& count, Ink ink = Ink::plain) {
  return {count ? std::to_string(*count) : "", ink};
}

std::string format_resources(const std::vector<KernelResources>& kernels, TextStyle style) {
  if (kernels.empty()) return "";
  std::vector<Row> rows;
  rows.reserve(kernels.size());
  for (const KernelResources& kernel : kernels) {
    rows.push_back({{kernel.name},
                    count_cell(kernel.registers),
                    count_cell(kernel.scalar_registers),
                    count_cell(kernel.spills, kernel.spills > 0 ? Ink::yellow : Ink::plain),
                    {format_bytes(kernel.shared_bytes)},
                    {format_bytes(kernel.local_bytes)},
                    count_cell(kernel.max_threads)});
  }
  std::vector<Column> columns{{"Kernel"}};
  for (const char* title : {"Registers", "Scalar", "Spills", "Shared", "Local", "Max threads"}) {
    columns.push_back({title, Align::right});
  }
  return format_table(columns, rows, style) + '\n';
}

}  // namespace
}  // namespace kbench::report

namespace kbench {

std::string format_check(const Result& result, TextStyle style) {
  return report::format_title(result, style) + '\n' + report::format_diagnostics(result, style) +
         report::format_resources(result.resources, style) + report::format_verdict(result, style) +
         '\n';
}

std::string format_check_summary(const std::vector<Result>& results, TextStyle style) {
  return report::format_summary(results, "", style);
}

}  // namespace kbench
