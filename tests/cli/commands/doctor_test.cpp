#include "driver.h"

namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(DoctorOn);

TEST_P(DoctorOn, FindsNothingWrong) {
  const Outcome outcome = run_for_json({"doctor", "--device", GetParam()});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  const json record = outcome.json();
  EXPECT_EQ(record.at("healthy"), true);
  EXPECT_THAT(column(record.at("conformance").at("results"), "task"), testing::Contains("waves"));
  const json& checks = record.at("checks");
  EXPECT_THAT(column(checks, "name"),
              ElementsAre("runtime", "mapped_memory", "fences", "hold", "flush", "faults"));
  EXPECT_THAT(column(checks, "message"), Each(Not("")));
  if (on_gpu()) return;
  EXPECT_THAT(column(checks, "status"),
              ElementsAre("passed", "passed", "skipped", "skipped", "skipped", "passed"));
  EXPECT_EQ(checks.back().at("figures"), (json{{"crashes", 3}, {"recoveries", 3}}));
}

TEST(Doctor, NamesWhatItFound) {
  const Outcome outcome = run_kbench({"doctor", "--check", "none"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("LibTorch"), HasSubstr("hipRTC"), HasSubstr("CPU"),
                                 Not(HasSubstr("Conformance")), Not(HasSubstr("Checks"))));
}

TEST(Doctor, RecordsTheVariablesThatMatterAndNoOthers) {
  const Outcome outcome =
      run_kbench({"doctor", "--device", "cpu", "--check", "hold", "--json", "-"},
                 {{"HSA_XNACK", "1"},
                  {"HSA_TOKEN", "hush"},
                  {"AMD_API_KEY", "hush"},
                  {"KBENCH_SSH", "sshpass -p hush ssh"}});
  const json record = outcome.json();
  EXPECT_EQ(record.at("environment").at("HSA_XNACK"), "1");
  EXPECT_THAT(outcome.out, Not(HasSubstr("hush")));
  EXPECT_NE(record.at("system").at("kernel"), "");
  EXPECT_THAT(column(record.at("checks"), "name"), ElementsAre("hold"));
}

TEST(Doctor, SkipsEveryCheckWithoutItsDevice) {
  const Outcome outcome = run_for_json({"doctor", "--device", "gpu:63"});
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(text_of(outcome.json(), "error"), HasSubstr("GPU"));
  EXPECT_THAT(column(outcome.json().at("checks"), "message"),
              AllOf(testing::SizeIs(6), Each("there is no device")));
}

TEST(Doctor, ListsTheChecksWhenOneIsMisspelt) {
  const Outcome outcome = run_kbench({"doctor", "--check", "fence"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("'fence'"), HasSubstr("fences, hold")));
}

class DoctorsFaultsFor : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, DoctorsFaultsFor, testing::Values("gfx942", "sm_90"),
                         [](const auto& arch) { return arch.param; });

TEST_P(DoctorsFaultsFor, Compile) {
  const std::string compiler = GetParam().starts_with("gfx") ? "hiprtc" : "nvrtc";
  if (!has_compiler(compiler)) GTEST_SKIP() << "no " << compiler;
  const Outcome outcome = run_kbench({"compile", "src/doctor/checks/faults", "--arch", GetParam()});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
}

}  // namespace
}  // namespace kbench::test
