#include "check/tolerance.h"

#include <gtest/gtest.h>

namespace kbench {
namespace {

AppliedTolerance applied(DType dtype, const Tolerance& task, const JudgeSettings& settings,
                         const ToleranceBasis& basis) {
  Reference reference("def forward(x):\n    return x\n", "reference.py");
  const Case which{.dtype = dtype,
                   .outputs = {{.dtype = dtype, .shape = {1000}, .tolerance = task}}};
  return tolerance_for({"task", reference, which, settings}, which.outputs[0], basis);
}

TEST(Tolerance, FlagsBeatTheTaskWhichBeatsTheDefault) {
  const AppliedTolerance plain = applied(DType::fp32, {}, {}, {.rms = 3});
  EXPECT_DOUBLE_EQ(plain.rtol, 1e-4);
  EXPECT_DOUBLE_EQ(plain.atol, 3e-4);
  EXPECT_FALSE(plain.l2);
  EXPECT_DOUBLE_EQ(applied(DType::fp32, {.rtol = 0.5}, {}, {.rms = 3}).atol, 1.5);
  EXPECT_DOUBLE_EQ(applied(DType::fp32, {.atol = 1e-9}, {}, {.rms = 3}).atol, 1e-9);
  const AppliedTolerance flagged = applied(DType::fp32, {0.5, 0.5}, {.tolerance = {0.1, 0.0}}, {3});
  EXPECT_DOUBLE_EQ(flagged.rtol, 0.1);
  EXPECT_DOUBLE_EQ(flagged.atol, 0);
}

TEST(Tolerance, SixteenBitDefaultsFollowTheBaselineUpToALimit) {
  const AppliedTolerance calm = applied(DType::bf16, {}, {}, {1, 0.1, 0.001});
  EXPECT_DOUBLE_EQ(calm.rtol, 0.05);
  EXPECT_EQ(calm.l2, 0x1p-8);
  const AppliedTolerance noisy = applied(DType::bf16, {}, {}, {1, 1, 0.01});
  EXPECT_DOUBLE_EQ(noisy.rtol, 0.15);
  EXPECT_DOUBLE_EQ(noisy.l2.value_or(0), 0.03);
  EXPECT_DOUBLE_EQ(applied(DType::bf16, {}, {}, {1, 100, 0.01}).rtol, 0.25);
  EXPECT_FALSE(applied(DType::bf16, {.rtol = 0.01}, {}, {1, 1, 0.01}).l2);
}

TEST(Tolerance, Tf32WidensEvenATasksOwn) {
  const AppliedTolerance wide = applied(DType::fp32, {1e-5, 1e-7}, {.allow_tf32 = true}, {2});
  EXPECT_DOUBLE_EQ(wide.rtol, 1e-2);
  EXPECT_DOUBLE_EQ(wide.atol, 2e-2);
}

}  // namespace
}  // namespace kbench
