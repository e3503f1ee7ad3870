#include "table.h"
#include "verdict.h"

namespace kbench {
namespace {

using namespace report;

Cell count_cell(const std::optional<int>& count, Ink ink = Ink::plain) {
  return {count ? std::to_string(*count) : "", ink};
}

std::string format_resources(const std::vector<KernelResources>& kernels, TextStyle style) {
  if (kernels.empty()) return "";
  Table table{{{"Kernel"}}};
  for (const char* title :
       {"Registers", "AGPRs", "Scalar", "Spills", "Shared", "Local", "Max threads", "Waves/SIMD"}) {
    table.columns.push_back({title, Align::right});
  }
  for (const KernelResources& kernel : kernels) {
    table.rows.push_back({{kernel.name},
                          count_cell(kernel.registers),
                          count_cell(kernel.agprs),
                          count_cell(kernel.scalar_registers),
                          count_cell(kernel.spills, kernel.spills > 0 ? Ink::yellow : Ink::plain),
                          {format_bytes(kernel.shared_bytes)},
                          {format_bytes(kernel.local_bytes)},
                          count_cell(kernel.max_threads),
                          count_cell(kernel.waves_per_simd)});
  }
  return format_table(table, style) + '\n';
}

}  // namespace

std::string format_check(const Result& result, TextStyle style) {
  return format_title(result, style) + '\n' + format_diagnostics(result, style) +
         format_resources(result.resources, style) + format_verdict(result, style) + '\n';
}

std::string format_check_summary(const std::vector<Result>& results, TextStyle style,
                                 std::string_view suffix) {
  return format_summary(results, suffix, style);
}

}  // namespace kbench
