#include "check/tolerance.h"

#include <gtest/gtest.h>

namespace kbench {
namespace {

OutputRule rule(DType task_type, DType output_type, const Tolerance& task = {},
                const JudgeSettings& settings = {}) {
  Reference reference("def forward(x):\n    return x\n", "reference.py");
  const Case which{.dtype = task_type,
                   .outputs = {{.dtype = output_type, .shape = {1000}, .tolerance = task}}};
  return rule_for({"task", reference, which, settings}, which.outputs[0]);
}

double atol_at(const OutputRule& rule, double rms) { return rule.atol(rule.rtol, rms); }

TEST(Tolerance, FlagsBeatTheTaskWhichBeatsTheDefault) {
  using enum DType;
  const OutputRule plain = rule(fp32, fp32);
  EXPECT_DOUBLE_EQ(plain.rtol, 1e-4);
  EXPECT_DOUBLE_EQ(atol_at(plain, 3), 3e-4);
  EXPECT_FALSE(plain.bounds_l2());
  EXPECT_DOUBLE_EQ(atol_at(rule(fp32, fp32, {.rtol = 0.5}), 3), 1.5);
  EXPECT_DOUBLE_EQ(atol_at(rule(fp32, fp32, {.atol = 1e-9}), 3), 1e-9);
  const OutputRule flagged = rule(fp32, fp32, {0.5, 0.5}, {.tolerance = {0.1, 0.0}});
  EXPECT_DOUBLE_EQ(flagged.rtol, 0.1);
  EXPECT_DOUBLE_EQ(atol_at(flagged, 3), 0);
}

TEST(Tolerance, TheNarrowerOfTheTaskAndTheOutputDecides) {
  using enum DType;
  EXPECT_EQ(rule(fp32, bf16).type, bf16);
  EXPECT_EQ(rule(bf16, fp32).type, bf16);
  EXPECT_EQ(rule(fp64, fp32).type, fp32);
  EXPECT_TRUE(rule(bf16, bf16).bounds_l2());
  EXPECT_FALSE(rule(bf16, bf16, {.rtol = 0.01}).bounds_l2());
}

TEST(Tolerance, Tf32WidensEvenATasksOwn) {
  const OutputRule wide = rule(DType::fp32, DType::fp32, {1e-5, 1e-7}, {.allow_tf32 = true});
  EXPECT_DOUBLE_EQ(wide.rtol, 1e-2);
  EXPECT_DOUBLE_EQ(atol_at(wide, 2), 2e-2);
}

TEST(Tolerance, AFlagsRtolLeavesIndicesExact) {
  using enum DType;
  const JudgeSettings loose{.tolerance = {0.1, 2}};
  EXPECT_EQ(rule(fp32, int64, {}, loose).rtol, 0);
  EXPECT_EQ(rule(fp32, int64, {.rtol = 0.5}, loose).rtol, 0.1);
  EXPECT_EQ(atol_at(rule(fp32, int8, {}, loose), 100), 2);
  EXPECT_EQ(atol_at(rule(fp32, boolean, {}, loose), 1), 0);
}

}  // namespace
}  // namespace kbench
