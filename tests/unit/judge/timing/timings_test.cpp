#include "timing/timings.h"

#include <gtest/gtest.h>

#include <random>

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

struct Noise {
  double spread;
  double stall_chance;
  int most_samples;  // On average.
};

// On an H200, a third of the launches of 33 us meet a stall of 1.5 us.
TEST(Timings, CoverTheTrueSpeedupAndAreNotHeldUpByStalls) {
  constexpr int kRuns = 200;
  std::mt19937 random(1);
  for (const Noise& noise : {Noise{0.003, 0, 9}, Noise{0.01, 0, 60}, Noise{0.005, 0.33, 60}}) {
    const auto draw = [&](double time) {
      const double stall = std::bernoulli_distribution(noise.stall_chance)(random) ? 0.046 : 0;
      return time * (std::normal_distribution(1.0, noise.spread)(random) + stall);
    };
    int covered = 0;
    int samples = 0;
    for (int run = 0; run < kRuns; ++run) {
      Timings timings(true);
      while (!timings.enough(0)) timings.add({{draw(1), true}}, {draw(2), true});
      const Timing timing = timings.summary();
      covered += static_cast<int>(timing.speedup_ci->first < 2 && 2 < timing.speedup_ci->second);
      samples += timing.samples;
    }
    EXPECT_GE(covered, 0.95 * kRuns) << noise.spread;
    EXPECT_LE(samples, noise.most_samples * kRuns) << noise.spread;
  }
}

}  // namespace
}  // namespace kbench
