#include "driver.h"

namespace kbench::test {
namespace {

constexpr const char* kConformance = "src/doctor/conformance";

void expect_conformance(const Outcome& outcome, bool has_mfma) {
  EXPECT_EQ(outcome.exit_code, has_mfma ? 0 : 1) << outcome;
  const json results = results_of(outcome);
  EXPECT_THAT(column(results, "task"), testing::Contains("mfma"));
  for (const json& result : results) {
    const bool is_skipped = !has_mfma && result.at("task") == "mfma";
    EXPECT_EQ(result.at("status"), is_skipped ? "partial" : "passed") << result.at("task");
  }
}

KBENCH_ON_EACH_DEVICE(Conformance);

TEST_P(Conformance, Runs) {
  const Outcome outcome = judge({kConformance, "--cases", "all"});
  const std::string arch = outcome.json().at("device").at("arch");
  expect_conformance(outcome, !on_gpu() || arch.starts_with("gfx90a") ||
                                  arch.starts_with("gfx942") || arch.starts_with("gfx950"));
}

TEST(ConformanceAt32Lanes, Runs) {
  expect_conformance(judge_on_cpu({kConformance, "--cases", "all", "--wave-size", "32"}), false);
}

TEST(ConformanceAt32Lanes, TheDoctorSkipsMfma) {
  const Outcome outcome =
      run_kbench({"doctor", "--device", "cpu", "--wave-size", "32", "--check", "conformance"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("mfma: skipped"), HasSubstr("waves: passed")));
}

class ConformanceFor : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, ConformanceFor, testing::Values("gfx942", "gfx1100", "sm_90"),
                         [](const auto& arch) { return arch.param; });

TEST_P(ConformanceFor, Compiles) {
  const std::string compiler = GetParam().starts_with("gfx") ? "hiprtc" : "nvrtc";
  if (!has_compiler(compiler)) GTEST_SKIP() << "no " << compiler;
  expect_conformance(run_for_json({"compile", kConformance, "--arch", GetParam()}),
                     GetParam() == "gfx942");
}

}  // namespace
}  // namespace kbench::test
