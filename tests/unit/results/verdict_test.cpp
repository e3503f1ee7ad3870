#include "kbench/results/verdict.h"

#include <gtest/gtest.h>

#include "kbench/core/shell.h"

namespace kbench {
namespace {

CaseResult timed(double speedup) {
  return {.scored = true, .status = Status::passed, .timing = {.speedup = speedup}};
}

Result concluded(std::vector<CaseResult> cases, bool allow_skips = false) {
  Result result{.cases = std::move(cases), .settings = {{"allow-skips", allow_skips}}};
  conclude(result);
  return result;
}

TEST(Status, NamesLeadBackToTheStatus) {
  for (int i = 0; i <= static_cast<int>(Status::unsupported); ++i) {
    EXPECT_EQ(parse_status(to_string(static_cast<Status>(i))), static_cast<Status>(i));
  }
  EXPECT_EQ(to_string(Status::machine_error), "machine_error");
  EXPECT_EQ(parse_case_kind("hidden"), CaseKind::hidden);
  EXPECT_FALSE(parse_status("fine"));
}

TEST(Verdict, AveragesOnlyTheScoredCases) {
  const Result result =
      concluded({timed(1), timed(4), {.status = Status::passed, .timing = {.speedup = 99}}});
  ASSERT_TRUE(result.speedup);
  EXPECT_DOUBLE_EQ(result.speedup->mean, 2.5);
  EXPECT_DOUBLE_EQ(result.speedup->geomean, 2);
  EXPECT_EQ(score_of(result), 370);
}

TEST(Verdict, TheFirstFailureSetsTheStatusAndLeavesNoSpeedup) {
  const Result result = concluded(
      {timed(9), {.name = "odd", .status = Status::wrong}, {.status = Status::machine_error}});
  EXPECT_EQ(result.status, Status::wrong);
  EXPECT_TRUE(result.message.starts_with("case odd"));
  EXPECT_FALSE(result.speedup);
  EXPECT_EQ(score_of(result), 20);
  EXPECT_EQ(outcome_of(result), Outcome::not_judged);
}

TEST(Verdict, SkipsNeedLeaveAndNeverFlatterTheSpeedup) {
  const CaseResult skipped_smoke{.status = Status::skipped};
  const CaseResult skipped_scored{.scored = true, .status = Status::skipped};
  EXPECT_FALSE(concluded({timed(2), skipped_smoke}).speedup);
  EXPECT_EQ(outcome_of(concluded({timed(2), skipped_smoke})), Outcome::kernel_failed);
  EXPECT_EQ(score_of(concluded({timed(2), skipped_smoke}, true)), 320);

  const Result partial = concluded({timed(2), skipped_scored}, true);
  EXPECT_EQ(partial.status, Status::partial);
  EXPECT_FALSE(partial.speedup);
  EXPECT_EQ(outcome_of(partial), Outcome::success);
  EXPECT_EQ(outcome_of(concluded({skipped_scored}, true)), Outcome::kernel_failed);
}

TEST(Verdict, APartialResultWithoutSettingsPassedIfItHasASpeedup) {
  for (const bool allow_skips : {false, true}) {
    Result stored = concluded({timed(2), {.status = Status::skipped}}, allow_skips);
    stored.settings.clear();
    EXPECT_EQ(passed(stored), allow_skips);
  }
}

TEST(Verdict, TheWorstOutcomeStandsForARun) {
  std::vector<Result> results;
  EXPECT_EQ(worst_outcome(results), Outcome::success);
  results = {{.status = Status::wrong}, {.status = Status::passed}};
  EXPECT_EQ(worst_outcome(results), Outcome::kernel_failed);
  results.insert(results.begin(), {.status = Status::task_error});
  EXPECT_EQ(worst_outcome(results), Outcome::not_judged);
}

TEST(Verdict, WhatDoesNotCompileScoresZeroAndWhatWasNotJudgedNothing) {
  EXPECT_EQ(score_of({.status = Status::compile_error}), 0);
  EXPECT_EQ(score_of({.status = Status::timeout, .reason = "compile_timeout"}), 0);
  EXPECT_EQ(score_of({.status = Status::timeout, .reason = "launch_timeout"}), 20);
  EXPECT_FALSE(score_of({.status = Status::machine_error}));
}

TEST(Verdict, AKernelThatServesNoScoredCaseIsLibraryOnly) {
  CaseResult by_library = timed(1);
  by_library.library_only = true;
  const Result result = concluded({by_library, {.status = Status::passed}});
  EXPECT_EQ(result.status, Status::library_only);
  EXPECT_EQ(outcome_of(result), Outcome::kernel_failed);
  EXPECT_FALSE(result.speedup);
  EXPECT_EQ(score_of(result), 20);
  EXPECT_EQ(concluded({by_library, timed(2)}).status, Status::passed);
  EXPECT_EQ(concluded({by_library, {.status = Status::wrong}}).status, Status::wrong);
}

TEST(Verdict, WhatIsUnsupportedBlamesNoKernel) {
  const Result result = concluded({timed(2), {.status = Status::unsupported}});
  EXPECT_EQ(result.status, Status::unsupported);
  EXPECT_EQ(outcome_of(result), Outcome::not_judged);
  EXPECT_FALSE(score_of(result));
}

TEST(RepeatCommand, WordsStayText) {
  EXPECT_EQ(shell_word("a/b-1.hip"), "a/b-1.hip");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $(x) y"), "'it'\\''s $(x) y'");
}

}  // namespace
}  // namespace kbench
