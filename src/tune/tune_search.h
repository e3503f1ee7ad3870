#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <random>
#include <vector>

namespace kbench {

// Decides which configuration to try next, from the costs that it has been told. It knows nothing
// of kernels or clocks, and any number of its proposals may be unanswered.
class TuneSearch {
 public:
  using Point = std::vector<std::size_t>;  // For each axis, the index of a value.

  // `sizes` holds each axis's number of values.
  explicit TuneSearch(std::vector<std::size_t> sizes);

  // Inexact, so that it cannot overflow.
  [[nodiscard]] double size() const;

  // A point to screen, first of all the origin. Unset once every point has been given.
  std::optional<Point> explore();
  // A screened point that deserves a full measurement, and is among the `places` best screened.
  std::optional<Point> promote(std::size_t places);

  // Costs are positive. Each of these may also tell of a point that was never proposed.
  void screened(const Point& point, double cost);
  void measured(const Point& point, double cost);
  void drop(const Point& point);
  // Its full measurement was not finished, so it may be promoted again.
  void postpone(const Point& point);

  // The measured points, then those that were only screened, each from the cheapest.
  [[nodiscard]] std::vector<Point> ranking() const;

 private:
  struct Knowledge {
    std::optional<double> screened;  // Like the next, the logarithm of a cost.
    std::optional<double> measured;
    bool promoted = false;
  };
  struct Sample {
    const Point* point;
    double log_cost;
  };
  using Effects = std::vector<std::vector<double>>;  // On the log cost, by axis and value.

  [[nodiscard]] std::vector<Sample> samples_from_best() const;
  [[nodiscard]] Effects fit_effects(const std::vector<Sample>& samples) const;
  [[nodiscard]] std::optional<Point> best_move() const;
  Point restart();

  std::vector<std::size_t> sizes_;
  std::map<Point, Knowledge> known_;
  std::mt19937 random_;  // Unseeded: the same costs give the same search.
};

}  // namespace kbench
