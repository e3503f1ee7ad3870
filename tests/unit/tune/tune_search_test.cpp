#include "tune_search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

namespace kbench {
namespace {

using SearchPoint = TuneSearch::Point;

// A bowl around a random point, with interactions between axes and 2% of roughness.
std::map<SearchPoint, double> cost_table(const std::vector<std::size_t>& sizes, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<double> centre;
  centre.reserve(sizes.size());
  for (const std::size_t size : sizes) centre.push_back(static_cast<double>(random() % size));
  std::map<SearchPoint, double> table;
  TuneSearch all(sizes);
  while (const std::optional<SearchPoint> point = all.explore()) {
    double log_cost = static_cast<double>(random() % 100) * 2e-4;
    double previous = 0;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      const double offset = static_cast<double>((*point)[axis]) - centre[axis];
      log_cost += 0.06 * std::abs(offset) + 0.04 * (offset + previous) * (offset + previous);
      previous = offset;
    }
    table[*point] = std::exp(log_cost);
  }
  return table;
}

// The best cost found over the best there is, when answers lag behind proposals.
double shortfall(const std::vector<std::size_t>& sizes, unsigned seed, int answers,
                 std::size_t lag) {
  const std::map<SearchPoint, double> table = cost_table(sizes, seed);
  TuneSearch search(sizes);
  std::deque<SearchPoint> waiting;
  for (int i = 0; i < answers; ++i) {
    while (waiting.size() < lag) waiting.push_back(search.explore().value());
    search.screened(waiting.front(), table.at(waiting.front()));
    waiting.pop_front();
  }
  double best = table.begin()->second;
  for (const auto& entry : table) best = std::min(best, entry.second);
  return table.at(search.ranking().front()) / best;
}

TEST(TuneSearch, GivesEveryPointOnceAndTheDefaultsFirst) {
  TuneSearch search({3, 1, 4, 5});
  std::vector<SearchPoint> given;
  while (const std::optional<SearchPoint> point = search.explore()) {
    given.push_back(*point);
    if (given.size() % 3 == 0) search.drop(*point);
    if (given.size() % 3 == 1) search.screened(*point, static_cast<double>(1 + (*point)[2]));
  }
  EXPECT_EQ(given.front(), SearchPoint(4));
  EXPECT_EQ(given.size(), 60U);
  EXPECT_EQ(std::set(given.begin(), given.end()).size(), 60U);
}

TEST(TuneSearch, NoAxesAreOnePoint) {
  TuneSearch search({});
  EXPECT_EQ(search.explore(), SearchPoint());
  EXPECT_EQ(search.explore(), std::nullopt);
}

TEST(TuneSearch, ASpaceBeyond64BitsIsSearched) {
  TuneSearch search(std::vector<std::size_t>(32, 4));
  for (int i = 0; i < 20; ++i) search.screened(search.explore().value(), 1 + i);
  EXPECT_EQ(search.ranking().size(), 20U);
}

TEST(TuneSearch, AFractionOfThePointsFindsTheBest) {
  int of_108 = 0;
  int of_1024 = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    of_108 += shortfall({2, 2, 3, 3, 3}, seed, 36, 18) <= 1.03 ? 1 : 0;
    of_1024 += shortfall({4, 4, 4, 4, 4}, seed, 100, 4) <= 1.03 ? 1 : 0;
  }
  EXPECT_GE(of_108, 16);
  EXPECT_GE(of_1024, 16);
}

TEST(TuneSearch, OnlyThoseNearTheBestArePromoted) {
  TuneSearch search({4});
  search.screened({0}, 2);
  search.screened({1}, 1.05);
  search.screened({2}, 1);
  EXPECT_EQ(search.promote(1), SearchPoint{2});
  EXPECT_EQ(search.promote(1), std::nullopt);
  EXPECT_EQ(search.promote(8), SearchPoint{1});
  EXPECT_EQ(search.promote(8), std::nullopt);
  search.postpone({1});
  EXPECT_EQ(search.promote(8), SearchPoint{1});
  search.drop({1});
  search.drop({2});
  EXPECT_EQ(search.promote(8), SearchPoint{0});
  EXPECT_EQ(search.explore(), SearchPoint{3});
}

TEST(TuneSearch, FullMeasurementsRankAboveScreening) {
  TuneSearch search({4});
  for (std::size_t i = 0; i < 4; ++i) search.screened({i}, static_cast<double>(1 + i));
  search.drop({0});
  search.measured({2}, 20);
  search.measured({3}, 10);
  EXPECT_EQ(search.ranking(), (std::vector<SearchPoint>{{3}, {2}, {1}}));
}

}  // namespace
}  // namespace kbench
