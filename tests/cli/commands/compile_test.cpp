#include "driver.h"

namespace kbench::test {
namespace {

class Compile : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  }
};

TEST_F(Compile, ShowsEachKernelsResources) {
  const Words command{"compile", "src/doctor/conformance/shared_memory", "--arch", "gfx942"};
  const Outcome outcome = run_for_json(command);
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const json resources = only_result(outcome).at("resources");
  EXPECT_THAT(column(resources, "name"), ElementsAre("transpose", "reverse_rows"));
  EXPECT_EQ(resources.at(0).at("shared_bytes"), 16 * 17 * 4);
  EXPECT_GT(resources.at(0).at("registers"), 0);
  EXPECT_EQ(resources.at(0).at("spills"), 0);
  EXPECT_THAT(run_kbench(command).out, AllOf(HasSubstr("Registers"), HasSubstr("1/1 passed")));
}

TEST_F(Compile, ChecksTheSourceAndTheLaunches) {
  const Outcome outcome = run_for_json(Words{"compile", kGelu, "--arch", "gfx942"} +
                                       kernels("gelu", {"misspelt", "huge_block", "zeros"}));
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  EXPECT_THAT(column(results, "status"), ElementsAre("compile_error", "launch_error", "passed"));
  EXPECT_THAT(text_of(results.at(0), "message"), HasSubstr("misspelt.hip:6"));
}

}  // namespace
}  // namespace kbench::test
