#include "timing/timings.h"

#include <gtest/gtest.h>

namespace kbench {
namespace {

TEST(Timings, GoOnWhileADisturbanceSplitsTheMedians) {
  Timings timings(true);
  for (int i = 0; i < 7; ++i)
    timings.add({{i < 4 ? 410.0 : 354, true}}, {i < 3 ? 410.0 : 354, true});
  EXPECT_FALSE(timings.enough(0));
  EXPECT_GT(timings.summary().speedup_ci->second, 1);

  for (int i = 0; i < 2; ++i) timings.add({{354, true}}, {354, true});
  EXPECT_TRUE(timings.enough(0));
  EXPECT_EQ(timings.summary().speedup, 1);
}

TEST(Timings, StopAtFiveSteadySamplesAndGoOnWhileNoisy) {
  Timings steady(true);
  Timings noisy(true);
  for (int i = 0; i < 5; ++i) {
    EXPECT_FALSE(steady.enough(100));
    steady.add({{1.0, true}}, {2.0, true});
    noisy.add({{1.0 + 0.1 * i, true}}, {2.0, false});
  }
  EXPECT_TRUE(steady.enough(0));
  EXPECT_EQ(steady.summary().speedup, 2);
  EXPECT_FALSE(noisy.enough(0.1));
  EXPECT_TRUE(noisy.enough(0.3));

  const Timing timing = noisy.summary();
  EXPECT_DOUBLE_EQ(*timing.kernel_ms, 1.2);
  EXPECT_EQ(timing.unheld_samples, 5);
  EXPECT_LT(timing.speedup_ci->first, 2 / 1.3);
  EXPECT_GT(timing.speedup_ci->second, 2 / 1.1);
}

}  // namespace
}  // namespace kbench
