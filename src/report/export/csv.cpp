#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <array>
#include <cmath>

#include "descriptions.h"
#include "summary.h"

namespace kbench {
namespace {

using namespace report;

std::string csv_text(std::string_view text) {
  const std::string shown = printable_lines(text);
  // A spreadsheet would run such a cell as a formula, quoted or not.
  const std::size_t first = shown.find_first_not_of(" \n");
  const bool is_formula = first != std::string::npos && first == shown.find_first_of("=+-@");
  return (is_formula ? "\"'" : "\"") + boost::replace_all_copy(shown, "\"", "\"\"") + '"';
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
                         csv_text(result.message),
                         fmt::to_string(passed(result)),
                         csv_text(result.form),
                         csv_number(result.launches),
                         csv_text(fmt::format("{}", fmt::join(result.library_ops, " "))),
                         csv_number(result.library_share),
                         csv_text(fmt::format("{}", fmt::join(result.attention_backends, " ")))};
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace

std::string report_csv(const Report& report) {
  const std::string device = csv_text(describe_device(report.run.device));
  std::string text =
      "level,task,kernel,dtype,defines,status,reason,speedup_mean,speedup_geomean,score,device,"
      "sha256,message,passed,form,launches,library_ops,library_share,attention_backends\r\n";
  for (const Result& result : report.run.results) text += csv_row(result, device);
  return text;
}

}  // namespace kbench
