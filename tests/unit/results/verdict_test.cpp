#include "kbench/runner/verdict.h"

#include <gtest/gtest.h>

#include "kbench/core/shell.h"

namespace kbench {
namespace {

CaseResult timed(double speedup) {
  return {.scored = true, .status = Status::passed, .timing = {.speedup = speedup}};
}

Result concluded(std::vector<CaseResult> cases, bool allow_skips = false) {
  Result result{.cases = std::move(cases)};
  conclude(result, allow_skips);
  return result;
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
  EXPECT_EQ(outcome_of(result, false), Outcome::not_judged);
}

TEST(Verdict, SkipsNeedLeaveAndNeverFlatterTheSpeedup) {
  const CaseResult skipped_smoke{.status = Status::skipped};
  const CaseResult skipped_scored{.scored = true, .status = Status::skipped};
  EXPECT_FALSE(concluded({timed(2), skipped_smoke}).speedup);
  EXPECT_EQ(outcome_of(concluded({timed(2), skipped_smoke}), false), Outcome::kernel_failed);
  EXPECT_EQ(score_of(concluded({timed(2), skipped_smoke}, true)), 320);

  const Result partial = concluded({timed(2), skipped_scored}, true);
  EXPECT_EQ(partial.status, Status::partial);
  EXPECT_FALSE(partial.speedup);
  EXPECT_EQ(outcome_of(partial, true), Outcome::success);
  EXPECT_EQ(outcome_of(concluded({skipped_scored}, true), true), Outcome::kernel_failed);
}

TEST(Verdict, WhatDoesNotCompileScoresZeroAndWhatWasNotJudgedNothing) {
  EXPECT_EQ(score_of({.status = Status::compile_error}), 0);
  EXPECT_EQ(score_of({.status = Status::timeout, .reason = "compile_timeout"}), 0);
  EXPECT_EQ(score_of({.status = Status::timeout, .reason = "launch_timeout"}), 20);
  EXPECT_FALSE(score_of({.status = Status::machine_error}));
}

TEST(RepeatCommand, WordsStayText) {
  EXPECT_EQ(shell_word("a/b-1.hip"), "a/b-1.hip");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $(x) y"), "'it'\\''s $(x) y'");
}

}  // namespace
}  // namespace kbench
