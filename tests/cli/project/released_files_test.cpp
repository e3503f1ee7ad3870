#include "driver.h"
#include "support/later_fields.h"

// The commands work on files that the first release wrote.
namespace kbench::test {
namespace {

class ReleasedFiles : public testing::Test {
 protected:
  ReleasedFiles() {
    std::filesystem::copy(KBENCH_SOURCE_DIR "/tests/fixtures/2dbee5c", copy_.path(),
                          std::filesystem::copy_options::recursive);
  }

  // The files hold relative paths, so kbench runs in the copy.
  [[nodiscard]] Outcome run_in_copy(const Words& arguments) const {
    return run_program(Words{"/usr/bin/env", "-C", copy_.path(), KBENCH_EXECUTABLE} + arguments +
                           Words{"--json", "-"},
                       {{"XDG_CACHE_HOME", KBENCH_TEST_CACHE},
                        {"HIP_VISIBLE_DEVICES", "-1"},
                        {"CUDA_VISIBLE_DEVICES", "-1"}});
  }

  // The times are among the fields, so a result that was judged again does not match.
  void expect_the_released_results(const Outcome& outcome) const {
    json results = results_of(outcome);
    for (json& result : results) erase_later_fields(result);
    EXPECT_EQ(results, json::parse(file_bytes(copy_.path() / "run.json")).at("results"));
    EXPECT_THAT(column(results, "status"),
                ElementsAre("compile_error", "partial", "passed", "wrong"));
  }

 private:
  ScratchFolder copy_;
};

TEST_F(ReleasedFiles, ReportReadsAFolderAndARun) {
  for (const char* run : {"folder", "run.json"}) {
    const Outcome outcome = run_in_copy({"report", run});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    expect_the_released_results(outcome);
    EXPECT_EQ(outcome.json().at("summary").at("overall").at("passed"), 2);
  }
}

TEST_F(ReleasedFiles, AFolderGivesItsTasksHash) {
  EXPECT_EQ(results_of(run_in_copy({"report", "folder"})).at(0).at("task_sha256"),
            only_result(run_in_copy({"run", "task", "--device", "cpu"})).at("task_sha256"));
}

TEST_F(ReleasedFiles, CompareFindsNoChangeInANewRun) {
  const Outcome fresh = run_in_copy({"run", "task", "--kernel", "kernels", "--device", "cpu",
                                     "--cases", "all", "--allow-skips", "--output", "fresh"});
  ASSERT_EQ(fresh.exit_code, 1) << fresh;
  for (const char* run : {"folder", "run.json"}) {
    const Outcome outcome = run_in_copy({"compare", run, "fresh"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(column(outcome.json().at("changes"), "change"), Words(4, "unchanged"));
  }
}

TEST_F(ReleasedFiles, ResumeJudgesAgainWhatOlderRulesJudged) {
  const Words resume{"run",     "task", "--kernel",      "kernels",  "--device", "cpu",
                     "--cases", "all",  "--allow-skips", "--output", "folder",   "--resume"};
  const Outcome outcome = run_in_copy(resume);
  ASSERT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("0 results are kept"), HasSubstr("For 4, ")));
  EXPECT_EQ(outcome.json().at("seed"), 1);
  EXPECT_THAT(column(results_of(outcome), "status"),
              ElementsAre("compile_error", "partial", "passed", "wrong"));
  EXPECT_THAT(run_in_copy(resume).err, HasSubstr("4 results are kept"));
}

TEST_F(ReleasedFiles, ResumeKeepsToTheHostsCompiler) {
  const Outcome outcome = run_in_copy({"run", "task", "--kernel", "kernels", "--cases", "all",
                                       "--allow-skips", "--output", "folder", "--resume"});
  ASSERT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(outcome.json().at("device").at("arch"), "cpu");
}

TEST_F(ReleasedFiles, TunedAppliesTheChoice) {
  const Words command{"run", "task", "--device", "cpu"};
  EXPECT_EQ(only_result(run_in_copy(command)).at("status"), "wrong");
  const json tuned = only_result(run_in_copy(command + Words{"--tuned"}));
  EXPECT_EQ(tuned.at("status"), "passed");
  EXPECT_EQ(tuned.at("defines"), json({{"STEP", "1"}}));
  EXPECT_EQ(tuned.at("warnings"), json::array());
}

}  // namespace
}  // namespace kbench::test
