#include <cmath>
#include <nlohmann/json.hpp>

#include "kbench/importer/importer.h"
#include "kbench/results/json.h"

namespace kbench {
namespace {

Json import_record(const ImportOutcome& outcome, const std::filesystem::path& output) {
  const bool failed = outcome.kind == ImportOutcome::Kind::failed;
  return {{"task", outcome.source.name.string()},
          {"source", outcome.source.file.string()},
          {"folder", failed ? Json() : Json((output / outcome.source.name).string())},
          {"status", failed                                      ? "task_error"
                     : outcome.kind == ImportOutcome::Kind::weak ? "weak"
                                                                 : "passed"},
          {"reason", outcome.reason},
          {"message", outcome.message},
          {"warnings", outcome.warnings},
          {"proved_cases", outcome.proved_cases},
          {"seconds", std::round(outcome.seconds * 1000) / 1000}};
}

}  // namespace

std::string imports_json(const std::vector<ImportOutcome>& outcomes, std::size_t total,
                         const std::filesystem::path& output) {
  Json records = Json::array();
  std::map<ImportOutcome::Kind, std::size_t> counts;
  for (const ImportOutcome& outcome : outcomes) {
    records.push_back(import_record(outcome, output));
    ++counts[outcome.kind];
  }
  const Json summary = {{"passed", counts[ImportOutcome::Kind::imported]},
                        {"weak", counts[ImportOutcome::Kind::weak]},
                        {"total", total}};
  return to_text(Json{{"schema", 1}, {"results", records}, {"summary", summary}}, 1);
}

}  // namespace kbench
