#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "descriptions.h"
#include "kbench/results/json.h"
#include "summary.h"
#include "terminal/verdict.h"

namespace kbench {

// The files of assets/, which the build embeds.
std::string_view page_file(std::string_view name);

namespace {

using namespace report;

// Four digits keep the page small.
Json page_number(std::optional<double> value) {
  if (!value || !std::isfinite(*value)) return 0;
  return std::strtod(fmt::format("{:.4g}", *value).c_str(), nullptr);
}

Json page_texts(const auto& items, auto text_of) {
  Json texts = Json::array();
  for (const auto& item : items) texts.push_back(printable_lines(std::invoke(text_of, item)));
  return texts;
}

Json page_rows(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) rows.push_back(page_texts(row, &Cell::text));
  return rows;
}

// Writes each result as a short array, which assets/data.js reads. What repeats is written once, in
// a pool, and named by its place there.
class PageRows {
 public:
  Json row(const Result& result) {
    Json cases = Json::array();
    for (const CaseResult& one : result.cases) {
      if (one.status != Status::not_run) cases.push_back(case_row(one));
    }
    // In full, since fast_p compares it with a threshold.
    const double speedup = counted_speedup(result).value_or(0);
    return {text(level_of(result.task)),
            text(result.task),
            printable_lines(result.kernel),
            text(describe_defines(result)),
            text(result.dtype),
            text(status_label(result.status)),
            text(result.reason),
            passed(result),
            speedup,
            text(failure_details(result)),
            std::move(cases)};
  }

  [[nodiscard]] const Json& pool() const { return pool_; }

 private:
  Json case_row(const CaseResult& one) {
    double elements = 0;
    for (const auto& tensor : one.shapes) {
      double count = 1;
      for (const std::int64_t extent : tensor.second) count *= static_cast<double>(extent);
      elements += count;
    }
    const std::size_t kind =
        pooled({printable_lines(one.name), printable_lines(to_string(one.dims)),
                page_number(elements), one.scored, status_label(one.status)});
    const Timing& timing = one.timing;
    const auto [low, high] = timing.speedup_ci.value_or(std::pair(0.0, 0.0));
    return {kind,
            page_number(timing.reference_ms),
            page_number(timing.kernel_ms),
            page_number(timing.speedup),
            page_number(low),
            page_number(high)};
  }

  std::size_t text(std::string_view value) { return pooled(printable_lines(value)); }

  std::size_t pooled(const Json& value) {
    const auto [entry, is_new] = places_.try_emplace(value, places_.size());
    if (is_new) pool_.push_back(value);
    return entry->second;
  }

  std::unordered_map<Json, std::size_t> places_;
  Json pool_ = Json::array();
};

std::string page_data(const Report& report) {
  const Run& run = report.run;
  const Table levels = level_table(report);
  const Table sampled = sampled_table(report);
  const auto version = [](const auto& tool) { return tool.first + ' ' + tool.second; };
  Json data = {{"device", printable_lines(describe_device(run.device))},
               {"caveat", timing_caveat(run)},
               {"counts", describe_counts(run.results)},
               {"versions", page_texts(run.versions, version)},
               {"problems", page_texts(report.problems, std::identity())},
               {"levelTitles", page_texts(levels.columns, &Column::title)},
               {"levelRows", page_rows(levels)},
               {"sampledTitles", page_texts(sampled.columns, &Column::title)},
               {"sampledRows", page_rows(sampled)},
               {"pool", nullptr},
               {"results", Json::array()}};
  PageRows rows;
  for (const Result& result : run.results) data["results"].push_back(rows.row(result));
  data["pool"] = rows.pool();
  // A `<` could end the script element that holds the data.
  return boost::replace_all_copy(data.dump(), "<", "\\u003c");
}

}  // namespace

std::string report_html(const Report& report) {
  std::string page(page_file("page.html"));
  const auto fill = [&page](const std::string& name, std::string_view content) {
    const std::string mark = fmt::format("/* {} */", name);
    page.replace(page.find(mark), mark.size(), content);
  };
  for (const char* name : {"page.css", "data.js", "elements.js", "plots.js", "page.js"}) {
    fill(name, page_file(name));
  }
  fill("the report", page_data(report));  // Last, so that no mark is sought in users' text.
  return page;
}

}  // namespace kbench
