#include "driver.h"

namespace kbench::test {
namespace {

class SweepScript : public testing::Test {
 protected:
  void add_candidate(const std::string& name, const std::string& source) const {
    folder_.write(candidates_ / name,
                  file_bytes(std::filesystem::path(KBENCH_SOURCE_DIR) / source));
  }

  Outcome sweep(const Words& tasks = {}) const {
    return run_program(Words{KBENCH_SOURCE_DIR "/scripts/sweep.sh", candidates_, results_} + tasks +
                           Words{"--device", "cpu"},
                       {{"KBENCH", KBENCH_EXECUTABLE},
                        {"KBENCH_TASKS", KBENCH_SOURCE_DIR "/tests/tasks"},
                        {"XDG_CACHE_HOME", KBENCH_TEST_CACHE}});
  }

  json stored() const { return results_of(run_for_json({"report", results_})); }

  ScratchFolder folder_;
  std::filesystem::path candidates_ = folder_.path() / "model's $(kernels)";
  std::filesystem::path results_ = folder_.path() / "results [1] *";
};

TEST_F(SweepScript, JudgesTheTasksThatHaveCandidatesAndResumes) {
  add_candidate("twice/a.hip", "tests/tasks/twice/kernel.hip");
  const Outcome first = sweep();
  ASSERT_EQ(first.exit_code, 0) << first;
  const json kept = stored().at(0);

  folder_.write(candidates_ / "gelu.hip", "not a kernel");
  const Outcome second = sweep();
  EXPECT_EQ(second.exit_code, 1) << second;
  const json results = stored();
  ASSERT_THAT(column(results, "status"), ElementsAre("compile_error", "passed"));
  EXPECT_EQ(results.at(1), kept);  // Judged again, it would have other times.
  for (const char* report : {"report.html", "report.md", "report.xml"}) {
    EXPECT_THAT(file_bytes(results_ / report), HasSubstr("gelu")) << report;
  }
}

TEST_F(SweepScript, TakesPlainFilesOnlyForANamedTask) {
  add_candidate("a.hip", "tests/tasks/twice/kernel.hip");
  const Outcome unnamed = sweep();
  EXPECT_EQ(unnamed.exit_code, 2);
  EXPECT_THAT(unnamed.err, HasSubstr("name the task"));

  const Outcome named = sweep({"twice"});
  EXPECT_EQ(named.exit_code, 0) << named;
  EXPECT_THAT(column(stored(), "kernel"), ElementsAre((candidates_ / "a.hip").string()));
}

TEST_F(SweepScript, NamesABadFolderOptionOrTask) {
  EXPECT_THAT(sweep().err, HasSubstr("$(kernels): no such folder"));
  add_candidate("a.hip", "tests/tasks/twice/kernel.hip");
  const Outcome refused = sweep({"twice", "--dtype", "fp7"});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("'fp7' is not valid"));
  EXPECT_FALSE(std::filesystem::exists(results_));

  const Outcome unknown = sweep({"thrice"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_THAT(unknown.out, HasSubstr("thrice: no such file or folder"));
}

}  // namespace
}  // namespace kbench::test
