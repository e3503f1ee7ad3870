#include "named_verdicts.h"

namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(HostCodeSamples);

TEST_P(HostCodeSamples, Extensions) {
  const Outcome outcome = judge_large(samples_in("tests/hosted/bias_gelu"));
  auto results = expect_named_verdicts(outcome, 5);
  EXPECT_EQ(outcome.exit_code, 2);
  const json& right = results["passed-dispatch.cu"];
  EXPECT_EQ(right.at("form"), "extension");
  EXPECT_EQ(right.at("launches"), 1);
  EXPECT_EQ(right.at("library_ops"), json::array());
  EXPECT_THAT(text_of(results["refused-static-cache.cu"], "message"), HasSubstr("second call"));
  EXPECT_THAT(text_of(results["unsupported-item.cu"], "message"),
              testing::ContainsRegex("unsupported-item.cu:[0-9]+.*item"));
}

TEST_P(HostCodeSamples, Launchers) {
  const Outcome outcome = judge_large(samples_in("tests/hosted/column_moments"));
  auto results = expect_named_verdicts(outcome, 3);
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_EQ(results["passed-solve.cu"].at("form"), "launcher");
  EXPECT_EQ(results["passed-solve.cu"].at("launches"), 2);
}

TEST_P(HostCodeSamples, Modules) {
  const Outcome outcome = judge_large(samples_in("tests/hosted/linear_scale_relu"));
  auto results = expect_named_verdicts(outcome, 4);
  EXPECT_EQ(outcome.exit_code, 1);
  const json& mixed = results["passed-renamed-weights.py"];
  EXPECT_EQ(mixed.at("form"), "module");
  EXPECT_EQ(mixed.at("library_ops"), json::array({"aten::matmul"}));
  if (on_gpu()) {
    const json& scored_or_smoke = on_real_gpu() ? mixed : mixed.at("cases").at(0);
    EXPECT_THAT(scored_or_smoke.at("library_share").get<double>(),
                AllOf(testing::Gt(0), testing::Lt(1)));
  }
  const json error = results["library_only-fallback.py"].at("diagnostics").at(0);
  EXPECT_THAT(text_of(error, "file"), testing::EndsWith("library_only-fallback.py"));
  EXPECT_THAT(text_of(error, "source_line"), HasSubstr("y[idx]"));
}

void expect_samples_to_compile(const std::string& arch) {
  for (const char* name : {"bias_gelu", "column_moments", "linear_scale_relu"}) {
    for (const json& result : results_of(run_for_json(
             Words{"compile", "--arch", arch} + samples_in(std::string("tests/hosted/") + name)))) {
      const std::string named = named_verdict(result);
      const bool needs_a_run = named == "wrong" || named == "refused" || named == "library_only";
      EXPECT_EQ(result.at("status"), needs_a_run ? "passed" : named)
          << file_name_of(result) << ": " << result.at("message");
    }
  }
}

TEST(HostCodeCompiles, ForAmd) {
  if (!has_compiler("hiprtc")) GTEST_SKIP() << "no hipRTC";
  expect_samples_to_compile("gfx942");
}

TEST(HostCodeCompiles, ForNvidia) {
  if (!has_compiler("nvrtc")) GTEST_SKIP() << "no NVRTC";
  expect_samples_to_compile("sm_90");
}

}  // namespace
}  // namespace kbench::test
