#include <fmt/format.h>

#include <algorithm>

#include "kbench/report/tuning.h"
#include "table.h"

namespace kbench {
namespace {

using namespace report;

constexpr std::size_t kMostTrialRows = 16;  // Of each status.

std::string trial_label(Status status) {
  return status == Status::skipped ? "Ruled out" : status_label(status);
}

Row trial_row(const TuneTrial& trial, const Tuning& tuning) {
  const auto time = [](std::optional<double> ms) { return ms ? format_time(*ms) : ""; };
  const std::optional<double> best = tuning.trials.front().time_ms;
  const bool screened = trial.status == Status::passed && !trial.time_ms;
  std::string note = trial.message.substr(0, trial.message.find('\n'));
  if (trial.defines == tuning.defaults) note = note.empty() ? "default" : "default; " + note;

  Row row;
  for (const auto& define : trial.defines) row.push_back({define.second});
  row.push_back({screened ? "Screened" : trial_label(trial.status), status_ink(trial.status)});
  row.push_back({tuning.screening_cases == tuning.timed_cases && trial.time_ms
                     ? ""
                     : time(trial.screening_ms)});
  row.push_back({time(trial.time_ms)});
  row.push_back({best && trial.time_ms ? format_ratio(*trial.time_ms / *best) : ""});
  row.push_back({note});
  return row;
}

std::string format_trials(const Tuning& tuning, TextStyle style) {
  std::vector<Column> columns;
  for (const auto& define : tuning.defaults) columns.push_back({define.first, Align::right});
  columns.insert(columns.end(), {{"Status"},
                                 {"Screening", Align::right},
                                 {"Time", Align::right},
                                 {"Of best", Align::right},
                                 {"Note"}});
  std::vector<Row> rows;
  std::map<Status, std::size_t> counts;
  for (const TuneTrial& trial : tuning.trials) {
    if (++counts[trial.status] > kMostTrialRows && trial.defines != tuning.defaults) continue;
    rows.push_back(trial_row(trial, tuning));
  }
  std::string tried = fmt::format("{} of {:.6g} in {:.1f} s", tuning.trials.size(),
                                  tuning.configurations, tuning.search_seconds);
  for (const auto& [status, count] : counts) {
    tried += fmt::format(", {}: {}", trial_label(status), count);
  }
  if (rows.size() < tuning.trials.size()) tried += "\n--json lists those that the table leaves out";
  return format_table({columns, rows}, style) + labelled("Tried", tried, style) + '\n';
}

}  // namespace

std::string format_tuning_plan(const Tuning& tuning, TextStyle style) {
  std::string search = fmt::format("{} {:.6g} configurations", tuning.exhaustive ? "all" : "among",
                                   tuning.configurations);
  if (tuning.budget_seconds) search += fmt::format(", for up to {:g} s", *tuning.budget_seconds);
  std::string text = format_run_header(tuning.run, style) + paint(tuning.task, Ink::bold, style) +
                     "  " + printable(tuning.kernel) + "\n\n" +
                     labelled("Searching", search, style);
  text += labelled("Timed on", fmt::to_string(fmt::join(tuning.timed_cases, ", ")), style);
  if (tuning.screening_cases != tuning.timed_cases) {
    text += labelled("Screened on", fmt::to_string(fmt::join(tuning.screening_cases, ", ")), style);
  }
  if (tuning.resumed > 0) {
    text += labelled("Resuming", fmt::format("{} are tried already", tuning.resumed), style);
  }
  if (!times_mean_something(tuning.run.device)) {
    text +=
        labelled("Timings", "from the CPU device: they, and the choice, say nothing about a GPU",
                 style, Ink::yellow);
  }
  return text + '\n';
}

std::string format_tuning(const Tuning& tuning, TextStyle style) {
  std::string text = format_trials(tuning, style);
  if (!tuning.run.results.empty()) {
    text += format_result(tuning.run.results.back(), tuning.run, style);
  }
  if (!tuning.winner) return text + "Nothing was chosen.\n";
  text += "Chosen for " + printable(tuning.arch) + ':';
  for (const auto& [name, value] : tuning.run.results.back().defines) {
    text += ' ' + paint(fmt::format("{}={}", name, value), Ink::bold, style);
  }
  if (tuning.saved_in.empty()) return text + '\n';
  return text + "\nSaved in " + printable(tuning.saved_in) + ", for `kbench run --tuned`.\n";
}

}  // namespace kbench
