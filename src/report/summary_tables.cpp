#include <fmt/core.h>

#include <algorithm>

#include "descriptions.h"
#include "summary.h"

namespace kbench::report {
namespace {

Cell share_cell(double share) { return {format_share(share)}; }

Row level_row(const LevelSummary& level, Ink ink) {
  const double kernels = std::max(1.0, static_cast<double>(level.kernels));
  Row row{{level.level, ink},
          {std::to_string(level.tasks)},
          {std::to_string(level.kernels)},
          {level.not_judged > 0 ? std::to_string(level.not_judged) : "", Ink::yellow},
          share_cell(static_cast<double>(level.compiled) / kernels),
          share_cell(static_cast<double>(level.passed) / kernels),
          {level.speedup ? format_ratio(level.speedup->mean) : ""},
          {level.speedup ? format_ratio(level.speedup->geomean) : ""}};
  for (const double share : level.fast_p) row.push_back(share_cell(share));
  return row;
}

}  // namespace

Table level_table(const Report& report) {
  Table table{{{"Level"}}};
  for (const char* title :
       {"Tasks", "Kernels", "Not judged", "Compiled", "Passed", "Mean", "Geomean"}) {
    table.columns.push_back({title, Align::right});
  }
  for (const double p : kFastThresholds) {
    table.columns.push_back({fmt::format("fast_{:g}", p), Align::right});
  }
  for (const LevelSummary& level : report.levels) {
    table.rows.push_back(level_row(level, Ink::plain));
  }
  if (report.levels.size() != 1) table.rows.push_back(level_row(report.overall, Ink::bold));
  return table;
}

Table sampled_table(const Report& report) {
  Table table{
      {{"Level"}, {"k", Align::right}, {"pass@k", Align::right}, {"Best of k", Align::right}}};
  const auto add_rows = [&table](const LevelSummary& level, Ink ink) {
    for (const SampledSummary& one : level.sampled) {
      table.rows.push_back({{level.level, ink},
                            {std::to_string(one.k)},
                            share_cell(one.pass_at_k),
                            {one.best_of_k > 0 ? format_ratio(one.best_of_k) : ""}});
    }
  };
  for (const LevelSummary& level : report.levels) add_rows(level, Ink::plain);
  if (report.levels.size() != 1) add_rows(report.overall, Ink::bold);
  return table;
}

Table best_candidate_table(const Report& report) {
  Table table{{{"Task"}, {"Passed", Align::right}, {"Speedup", Align::right}, {"Best kernel"}}};
  const bool uses_library = std::ranges::any_of(report.tasks, [&](const TaskSummary& task) {
    return task.best && !report.run.results[*task.best].library_ops.empty();
  });
  if (uses_library) table.columns.push_back({"In PyTorch", Align::right});
  const bool uses_attention = std::ranges::any_of(report.tasks, [&](const TaskSummary& task) {
    return task.best && !report.run.results[*task.best].attention_backends.empty();
  });
  if (uses_attention) table.columns.push_back({"Baseline's attention"});
  for (const TaskSummary& task : report.tasks) {
    const Result* best = task.best ? &report.run.results[*task.best] : nullptr;
    const std::optional<double> speedup = best != nullptr ? counted_speedup(*best) : std::nullopt;
    table.rows.push_back(
        {{task.task},
         {fmt::format("{}/{}", task.passed, task.kernels), task.best ? Ink::green : Ink::red},
         {speedup ? format_ratio(*speedup) : "", Ink::bold},
         {best != nullptr ? best->kernel : ""}});
    if (uses_library)
      table.rows.back().push_back({best != nullptr ? library_share_text(*best) : ""});
    if (uses_attention)
      table.rows.back().push_back({best != nullptr ? describe_attention(*best) : ""});
  }
  return table;
}

}  // namespace kbench::report
