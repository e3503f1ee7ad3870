#include "driver.h"

namespace kbench::test {
namespace {

KBENCH_ON_EACH_DEVICE(Verdicts);

TEST_P(Verdicts, ARightKernelPassesEveryCase) {
  const Outcome outcome = judge({kGelu, "--cases", "all"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const json run = outcome.json();
  EXPECT_EQ(run.at("schema"), 1);
  EXPECT_EQ(run.at("seed"), 1);
  EXPECT_EQ(run.at("device").at("kind"), GetParam());
  EXPECT_EQ(run.at("summary").at("passed"), 1);
  EXPECT_EQ(run.at("summary").at("total"), 1);

  const json result = only_result(outcome);
  EXPECT_EQ(result.at("task"), "gelu");
  EXPECT_EQ(result.at("kernel"), "tests/tasks/gelu/kernel.hip");
  EXPECT_EQ(result.at("dtype"), "fp32");
  EXPECT_EQ(text_of(result, "sha256").size(), 64U);
  EXPECT_THAT(column(result.at("cases"), "status"), Each("passed"));

  const json ragged = case_named(result, "ragged");
  EXPECT_EQ(ragged.at("dims"), json::parse(R"({"N": 5000})"));
  EXPECT_EQ(ragged.at("shapes"), json::parse(R"({"x": [5000], "out": [5000]})"));
  EXPECT_EQ(ragged.at("elements"), 5000);
  EXPECT_EQ(ragged.at("errors"), 0);
  EXPECT_GE(ragged.at("samples"), 5);
  EXPECT_GT(ragged.at("kernel_ms"), 0);
  EXPECT_LE(ragged.at("speedup_ci").at(0), ragged.at("speedup"));
  EXPECT_GE(ragged.at("speedup_ci").at(1), ragged.at("speedup"));
}

TEST_P(Verdicts, TheMeanAndScoreComeFromTheScoredCases) {
  const json result = only_result(judge({kGelu}));
  EXPECT_EQ(case_named(result, "smoke1").at("scored"), !on_gpu());
  double sum = 0;
  int count = 0;
  for (const json& one : result.at("cases")) {
    if (!one.at("scored")) continue;
    sum += one.at("speedup").get<double>();
    ++count;
  }
  const double mean = result.at("speedup").at("mean");
  EXPECT_NEAR(mean, sum / count, 1e-6 * mean);
  if (on_gpu()) {
    EXPECT_NEAR(result.at("score").get<double>(), 120 + 100 * mean, 0.1);
  } else {
    EXPECT_TRUE(result.at("score").is_null());
  }
}

TEST_P(Verdicts, FourBadGelusDoNotHarmARightOne) {
  const Outcome outcome =
      judge(Words{kGelu, "--timeout", "3"} +
            kernels("gelu", {"negative_inputs", "drops_last", "null_write", "never_ends"}) +
            Words{"--kernel", "tests/tasks/gelu/kernel.hip"});
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  ASSERT_THAT(column(results, "status"),
              ElementsAre("wrong", "wrong", "crashed", "timeout", "passed"))
      << outcome;
  EXPECT_THAT(column(results, "reason"),
              ElementsAre("mismatch", "unwritten", "fault", "launch_timeout", ""));

  const json negative = case_named(results[0], "smoke1").at("first_wrong");
  EXPECT_EQ(negative.at("actual"), 0);
  EXPECT_LT(negative.at("expected"), 0);
  const json dropped = case_named(results[1], "smoke1");
  EXPECT_EQ(dropped.at("errors"), 1);
  EXPECT_EQ(dropped.at("unwritten"), 1);
  EXPECT_EQ(dropped.at("first_wrong").at("index"), json::array({256}));
}

TEST_P(Verdicts, WrongKernelsAreToldWhy) {
  const Words names{"one_nan",       "zeros",       "changes_input", "writes_after",
                    "writes_before", "accumulates", "known_sizes",   "first_launch_only"};
  const Outcome outcome = judge(Words{kGelu} + kernels("gelu", names));
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  ASSERT_EQ(column(results, "status"), Words(names.size(), "wrong")) << outcome;
  EXPECT_THAT(column(results, "reason"),
              ElementsAre("nan", "mismatch", "changed_input", "out_of_bounds", "out_of_bounds",
                          testing::_, "mismatch", "unwritten"));
  for (const json& result : results) {
    EXPECT_TRUE(result.at("speedup").is_null());
    EXPECT_EQ(result.at("score"), on_gpu() ? json(20) : json());
  }
  EXPECT_EQ(case_named(results[0], "smoke1").at("errors"), 1);
  EXPECT_EQ(case_named(results[0], "smoke1").at("first_wrong").at("actual_text"), "nan");
  EXPECT_EQ(case_named(results[1], "smoke1").at("all_zero"), true);
  EXPECT_THAT(text_of(results[2], "message"), HasSubstr("changed input x"));
  EXPECT_THAT(text_of(results[5], "message"), HasSubstr("zero"));
  EXPECT_EQ(case_named(results[6], "smoke1").at("status"), "passed");
  EXPECT_EQ(case_named(results[6], "hidden1").at("status"), "wrong");
}

TEST_P(Verdicts, KernelsThatCannotStart) {
  const Outcome outcome =
      judge(Words{kGelu} + kernels("gelu", {"misspelt", "huge_block", "never_fires"}));
  EXPECT_EQ(outcome.exit_code, 1);
  const json results = results_of(outcome);
  ASSERT_THAT(column(results, "status"),
              ElementsAre("compile_error", "launch_error", "launch_error"))
      << outcome;
  EXPECT_EQ(results[0].at("score"), on_gpu() ? json(0) : json());
  const json diagnostic = results[0].at("diagnostics").at(0);
  EXPECT_EQ(diagnostic.at("file"), "tests/kernels/gelu/misspelt.hip");
  EXPECT_EQ(diagnostic.at("line"), 6);
  EXPECT_THAT(text_of(diagnostic, "source_line"), HasSubstr("input[i]"));
  EXPECT_EQ(results[1].at("reason"), "limit");
  EXPECT_THAT(text_of(results[1], "message"), testing::ContainsRegex("1,?024"));
}

TEST_P(Verdicts, ASkippedCaseMakesAPartial) {
  const Words command = Words{kGelu} + kernels("gelu", {"skips_smoke"});
  const Outcome strict = judge(command);
  EXPECT_EQ(strict.exit_code, 1);
  const json result = only_result(strict);
  EXPECT_EQ(result.at("status"), "partial");
  EXPECT_TRUE(result.at("speedup").is_null());
  EXPECT_EQ(case_named(result, "smoke1").at("status"), "skipped");
  EXPECT_EQ(case_named(result, "smoke1").at("reason"), "require");

  const Outcome lenient = judge(command + Words{"--allow-skips"});
  EXPECT_EQ(lenient.exit_code, 0) << lenient;
  EXPECT_EQ(only_result(lenient).at("status"), "partial");
  // Only the CPU device scores the case that was skipped.
  EXPECT_EQ(only_result(lenient).at("speedup").is_null(), !on_gpu());

  EXPECT_EQ(judge(command + Words{"--allow-skips", "--case", "smoke1"}).exit_code, 1);
}

TEST_P(Verdicts, NarrowTypesPass) {
  for (const std::string dtype : {"fp16", "bf16"}) {
    const Outcome outcome = judge({kGelu, "--dtype", dtype});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(only_result(outcome).at("dtype"), dtype);
  }
}

TEST_P(Verdicts, ASmallBiasInBf16FailsTheL2Bound) {
  const json result =
      only_result(judge(Words{kGelu, "--dtype", "bf16"} + kernels("gelu", {"slightly_off"})));
  EXPECT_EQ(result.at("status"), "wrong");
  EXPECT_EQ(result.at("reason"), "l2_error");
}

TEST_P(Verdicts, TheTimeoutBoundsACompile) {
  // No compiler is done in a millisecond, and an empty cache leaves no way around it.
  const ScratchFolder cache;
  const json result = only_result(
      run_kbench({"run", kGelu, "--device", GetParam(), "--timeout", "0.001", "--json", "-"},
                 {{"XDG_CACHE_HOME", cache.path()}}));
  EXPECT_EQ(result.at("status"), "timeout");
  EXPECT_EQ(result.at("reason"), "compile_timeout");
}

TEST(CpuDevice, FindsADivergentBarrier) {
  const json result =
      only_result(judge_on_cpu(Words{kGelu} + kernels("gelu", {"divergent_barrier"})));
  EXPECT_EQ(result.at("status"), "wrong");
  EXPECT_EQ(result.at("reason"), "divergent_barrier");
}

TEST(CpuDevice, FindsAKernelThatAssumes32Lanes) {
  const Words command = Words{kTwice} + kernels("twice", {"assumes_32_lanes"});
  const Outcome wide = judge_on_cpu(command);
  EXPECT_EQ(wide.json().at("device").at("wave_size"), 64);
  EXPECT_EQ(only_result(wide).at("status"), "wrong");
  const Outcome narrow = judge_on_cpu(command + Words{"--wave-size", "32"});
  EXPECT_EQ(narrow.json().at("device").at("wave_size"), 32);
  EXPECT_EQ(narrow.exit_code, 0) << narrow;
}

}  // namespace
}  // namespace kbench::test
