#include <fmt/core.h>

#include "kbench/results/field_writer.h"
#include "summary.h"

namespace kbench {
namespace {

Json level_json(const LevelSummary& level) {
  Json json = json_of(level);
  for (std::size_t i = 0; i < kFastThresholds.size(); ++i) {
    json["fast_p"][fmt::format("{:g}", kFastThresholds[i])] = level.fast_p[i];
  }
  return json;
}

Json task_summary_json(const TaskSummary& task, const std::vector<Result>& results) {
  Json json = {
      {"task", task.task}, {"kernels", task.kernels}, {"passed", task.passed}, {"best", nullptr}};
  if (task.best) {
    const Result& best = results[*task.best];
    json["best"] = {{"result", *task.best},
                    {"kernel", best.kernel},
                    {"speedup", json_of(report::counted_speedup(best))}};
  }
  return json;
}

}  // namespace

std::string report_json(const Report& report) {
  // One result at a time: a whole sweep as a tree takes ten times the memory of its text.
  const Run& run = report.run;
  Json head = encode(Run{run.seed, run.device, run.versions});
  head.erase("results");
  head.erase("summary");
  std::string text = to_text(head, -1);
  text.erase(text.rfind('}'));
  text += ",\"results\":[\n";
  for (const Result& result : run.results) {
    if (&result != run.results.data()) text += ',';
    text += to_text(encode(result), -1);
  }

  Json summary = encode_summary(run.results);
  summary["problems"] = report.problems;
  summary["overall"] = level_json(report.overall);
  summary["levels"] = Json::array();
  for (const LevelSummary& level : report.levels) summary["levels"].push_back(level_json(level));
  summary["tasks"] = Json::array();
  for (const TaskSummary& task : report.tasks) {
    summary["tasks"].push_back(task_summary_json(task, run.results));
  }
  text += "],\"summary\":" + to_text(summary, -1) + "}\n";
  return text;
}

}  // namespace kbench
