#include <bit>

#include "kbench/results/json.h"
#include "reports.h"

namespace kbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A speedup of 0 stands for a wrong kernel.
std::vector<Result> candidates_at(const std::string& task, const std::vector<double>& speedups) {
  std::vector<Result> results;
  for (const double speedup : speedups) {
    results.push_back(speedup > 0 ? passed_at(task, "k.hip", speedup) : wrong_result());
    results.back().task = task;
  }
  return results;
}

std::vector<std::size_t> values_of_k(const LevelSummary& level) {
  std::vector<std::size_t> values;
  values.reserve(level.sampled.size());
  for (const SampledSummary& one : level.sampled) values.push_back(one.k);
  return values;
}

TEST(Sampling, EqualsTheMeanOverEveryDraw) {
  const std::vector<double> speedups{0, 0.5, 0, 0, 3, 0, 1.25, 0, 0, 1.25, 0, 0};
  const Report report = report_of(candidates_at("a/t", speedups));
  ASSERT_THAT(values_of_k(report.overall), ElementsAre(1, 2, 5, 10, 12));
  for (const SampledSummary& sampled : report.overall.sampled) {
    double draws = 0, passing = 0, bests = 0;
    for (unsigned draw = 0; draw < 1U << speedups.size(); ++draw) {
      if (std::popcount(draw) != static_cast<int>(sampled.k)) continue;
      double best = 0;
      for (std::size_t i = 0; i < speedups.size(); ++i) {
        if ((draw >> i & 1U) != 0) best = std::max(best, speedups[i]);
      }
      draws += 1;
      passing += best > 0 ? 1 : 0;
      bests += best;
    }
    EXPECT_NEAR(sampled.pass_at_k, passing / draws, 1e-12) << sampled.k;
    EXPECT_NEAR(sampled.best_of_k, bests / draws, 1e-12) << sampled.k;
  }
}

TEST(Sampling, WeighsTasksAlikeAndStopsAtTheFewestCandidates) {
  std::vector<Result> results = candidates_at("a/few", {2, 0, 0});
  std::ranges::copy(candidates_at("a/many", std::vector(9, 1.0)), std::back_inserter(results));
  std::ranges::copy(candidates_at("b/two", {4, 0}), std::back_inserter(results));
  results.push_back({.task = "a/none", .status = Status::missing});
  const Report report = report_of(results);
  ASSERT_THAT(values_of_k(report.levels.at(0)), ElementsAre(1, 2, 3));
  EXPECT_DOUBLE_EQ(report.levels[0].sampled[0].pass_at_k, (1.0 / 3 + 1 + 0) / 3);
  EXPECT_DOUBLE_EQ(report.levels[0].sampled[2].best_of_k, (2.0 + 1 + 0) / 3);
  EXPECT_THAT(values_of_k(report.overall), ElementsAre(1, 2));

  EXPECT_EQ(Json::parse(report_json(report))["summary"]["levels"][1]["sampled"].dump(),
            R"([{"k":1,"pass_at_k":0.5,"best_of_k":2.0},{"k":2,"pass_at_k":1.0,"best_of_k":4.0}])");
  EXPECT_THAT(report_markdown(report), HasSubstr("| `b` | 2 | 100.0% | 4.00x |\n"));
}

TEST(Sampling, HasNoFigureWithoutACandidate) {
  const Report report = report_of({{.task = "a/none", .status = Status::missing}});
  EXPECT_TRUE(report.overall.sampled.empty());
  EXPECT_THAT(format_report(report, {}), testing::Not(HasSubstr("pass@k")));
}

}  // namespace
}  // namespace kbench::test
