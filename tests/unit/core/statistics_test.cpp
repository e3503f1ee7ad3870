#include "kbench/core/statistics.h"

#include <gtest/gtest.h>

namespace kbench {
namespace {

TEST(Statistics, TheIntervalUsesStudentsT) {
  // The standard errors are 1 and the root of 1/2; t is 12.706 and 2.776.
  EXPECT_NEAR(median_half_width({1, 3}), 1.17 * 12.706, 1e-3);
  EXPECT_NEAR(median_half_width({1, 2, 3, 4, 5}), 1.17 * 2.776 * 0.7071, 1e-3);
}

TEST(Statistics, OneDisturbedSampleDoesNotWidenTheInterval) {
  EXPECT_EQ(median_half_width({1, 2, 3, 4, 5, 1000}), median_half_width({1, 2, 3, 4, 5, 6}));
}

}  // namespace
}  // namespace kbench
