#include "kbench/report/comparison.h"
#include "kbench/results/json.h"
#include "kbench/results/verdict.h"
#include "reports.h"
#include "support/process.h"

// Every count and format says of a result what the exit code says.
namespace kbench::test {
namespace {

using testing::HasSubstr;

bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

void expect_everywhere(const Result& result, kbench::Outcome outcome) {
  SCOPED_TRACE(encode(result).dump());
  const bool passes = outcome == kbench::Outcome::success;
  ASSERT_EQ(outcome_of(result), outcome);

  const Report report = report_of({result});
  EXPECT_EQ(report.overall.passed, passes ? 1U : 0U);
  EXPECT_EQ(report.tasks.at(0).best.has_value(), passes);
  EXPECT_EQ(report.overall.not_judged, outcome == kbench::Outcome::not_judged ? 1U : 0U);
  for (const std::string& text :
       {format_run_summary(report.run, {}), format_check_summary({result}, {}),
        format_report(report, {}), report_markdown(report), report_html(report)}) {
    EXPECT_THAT(text, HasSubstr(passes ? "1/1 passed" : "0/1 passed"));
  }
  for (const std::string& text : {run_json(report.run), report_json(report)}) {
    EXPECT_EQ(Json::parse(text)["summary"]["passed"], passes ? 1 : 0);
  }
  EXPECT_EQ(holds(report_markdown(report), "### Failures"), !passes);
  EXPECT_THAT(report_csv(report), HasSubstr(passes ? ",true," : ",false,"));
  EXPECT_EQ(report.overall.sampled.empty() ? 0 : report.overall.sampled[0].pass_at_k, passes);

  const std::string page = report_html(report);
  Json data;
  std::istringstream(page.substr(page.find(R"({"device")"))) >> data;
  EXPECT_EQ(data["results"][0][7], passes);

  const std::string junit = report_junit(report);
  EXPECT_EQ(holds(junit, "<failure"), outcome == kbench::Outcome::kernel_failed);
  EXPECT_EQ(holds(junit, "<error"), outcome == kbench::Outcome::not_judged);

  const ScratchFolder folder;
  write_arena_results(report, folder.path());
  EXPECT_THAT(file_bytes(folder.path() / "000000_level1_softmax_k/task_result.yaml"),
              HasSubstr(passes ? "pass_correctness: true" : "pass_correctness: false"));

  const StoredRuns before{{run_of({passed_result()})}};
  const StoredRuns after{{report.run}};
  const Change failure = outcome == kbench::Outcome::not_judged ? Change::unjudged : Change::broke;
  EXPECT_EQ(compare_runs(before, after, 5).kernels.at(0).change, passes ? Change::none : failure);
}

Result with_cases(Status scored, Status smoke, bool allow_skips) {
  Result result = passed_result();
  result.speedup.reset();
  result.settings["allow-skips"] = allow_skips;
  result.cases[0].status = scored;
  result.cases[1].status = smoke;
  if (scored != Status::passed) result.cases[0].timing = {};
  conclude(result);
  return result;
}

TEST(Agreement, OnEveryStatus) {
  for (const bool allow_skips : {false, true}) {
    for (int i = 0; i <= static_cast<int>(Status::unsupported); ++i) {
      Result result = with_cases(Status::passed, Status::passed, allow_skips);
      result.status = static_cast<Status>(i);
      const std::map<Status, kbench::Outcome> exceptions{
          {Status::passed, kbench::Outcome::success},
          {Status::partial,
           allow_skips ? kbench::Outcome::success : kbench::Outcome::kernel_failed},
          {Status::task_error, kbench::Outcome::not_judged},
          {Status::machine_error, kbench::Outcome::not_judged},
          {Status::unsupported, kbench::Outcome::not_judged},
          {Status::not_run, kbench::Outcome::not_judged}};
      const auto found = exceptions.find(result.status);
      expect_everywhere(result,
                        found == exceptions.end() ? kbench::Outcome::kernel_failed : found->second);
    }
  }
}

TEST(Agreement, OnASkippedScoredCaseWhichLeavesNoSpeedup) {
  expect_everywhere(with_cases(Status::skipped, Status::passed, true), kbench::Outcome::success);
  expect_everywhere(with_cases(Status::skipped, Status::passed, false),
                    kbench::Outcome::kernel_failed);
  expect_everywhere(with_cases(Status::skipped, Status::skipped, true),
                    kbench::Outcome::kernel_failed);
}

TEST(Agreement, OnAMachineErrorBehindAWrongCase) {
  expect_everywhere(with_cases(Status::wrong, Status::machine_error, false),
                    kbench::Outcome::not_judged);
}

TEST(Agreement, OnResultsThatWereStoredWithoutSettings) {
  for (const bool allow_skips : {false, true}) {
    Result result = with_cases(Status::passed, Status::skipped, allow_skips);
    result.settings.clear();
    expect_everywhere(result,
                      allow_skips ? kbench::Outcome::success : kbench::Outcome::kernel_failed);
  }
}

}  // namespace
}  // namespace kbench::test
