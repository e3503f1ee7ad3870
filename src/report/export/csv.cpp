#include <fmt/format.h>

#include <array>
#include <cmath>

#include "kbench/report/report.h"
#include "standing.h"
#include "text.h"

namespace kbench::report {
namespace {

std::string csv_text(std::string_view text) {
  const std::string shown = printable_lines(text);
  // A spreadsheet would run such a cell as a formula, quoted or not.
  const std::size_t first = shown.find_first_not_of(" \n");
  const bool is_formula = first != std::string::npos && first == shown.find_first_of("=+-@");
  return (is_formula ? "\"'" : "\"") + escaped(shown, {{'"', "\"\""}}) + '"';
}

std::string csv_number(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::format("{}", *value) : "";
}

std::string csv_row(const Result& result, const std::string& device) {
  const std::array cells{csv_text(level_of(result.task)),
                         csv_text(result.task),
                         csv_text(result.kernel),
                         csv_text(result.dtype),
                         csv_text(describe_defines(result)),
                         csv_text(to_string(result.status)),
                         csv_text(result.reason),
                         result.speedup ? csv_number(result.speedup->mean) : "",
                         result.speedup ? csv_number(result.speedup->geomean) : "",
                         csv_number(result.score),
                         device,
                         csv_text(result.sha256),
                         csv_text(result.message)};
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace
}  // namespace kbench::report

namespace kbench {

std::string report_csv(const Report& report) {
  const std::string device = report::csv_text(report::describe_device(report.run.device));
  std::string text =
      "level,task,kernel,dtype,defines,status,reason,speedup_mean,speedup_geomean,score,device,"
      "sha256,message\r\n";
  for (const Result& result : report.run.results) text += report::csv_row(result, device);
  return text;
}

}  // namespace kbench
