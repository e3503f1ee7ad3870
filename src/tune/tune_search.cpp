#include "tune_search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace kbench {
namespace {

constexpr std::size_t kBlindProposals = 8;
constexpr std::size_t kRestartEvery = 6;
constexpr std::size_t kAnchors = 8;
constexpr std::size_t kPairedMoves = 12;
// These three are differences of log costs.
constexpr double kPromotionMargin = 0.1;
constexpr double kDoubtPerMove = 0.02;
constexpr double kHopeless =
    1;  // How much worse than this a point is says nothing of the good ones.

struct AxisMove {
  double change;  // In the log cost, as predicted.
  std::size_t axis;
  std::size_t value;

  bool operator<(const AxisMove& other) const {
    return std::tie(change, axis, value) < std::tie(other.change, other.axis, other.value);
  }
};

std::vector<AxisMove> moves_from(const TuneSearch::Point& point,
                                 const std::vector<std::vector<double>>& effects) {
  std::vector<AxisMove> moves;
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const std::vector<double>& effect = effects[axis];
    for (std::size_t value = 0; value < effect.size(); ++value) {
      if (value == point[axis]) continue;
      moves.push_back({effect[value] - effect[point[axis]] + kDoubtPerMove, axis, value});
    }
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

TuneSearch::Point after_move(TuneSearch::Point point, const AxisMove& move) {
  point[move.axis] = move.value;
  return point;
}

}  // namespace

TuneSearch::TuneSearch(std::vector<std::size_t> sizes) : sizes_(std::move(sizes)) {}

double TuneSearch::size() const {
  double product = 1;
  for (const std::size_t values : sizes_) product *= static_cast<double>(values);
  return product;
}

std::optional<TuneSearch::Point> TuneSearch::explore() {
  if (static_cast<double>(known_.size()) >= size()) return std::nullopt;
  std::optional<Point> point = Point(sizes_.size());
  if (known_.contains(*point)) {
    const bool blind = known_.size() < kBlindProposals || known_.size() % kRestartEvery == 0;
    point = blind ? std::nullopt : best_move();
  }
  if (!point) point = restart();
  known_.try_emplace(*point);
  return point;
}

std::optional<TuneSearch::Point> TuneSearch::promote(std::size_t places) {
  const std::vector<Sample> samples = samples_from_best();
  for (std::size_t i = 0; i < std::min(places, samples.size()); ++i) {
    if (samples[i].log_cost > samples.front().log_cost + kPromotionMargin) break;
    Knowledge& knowledge = known_.at(*samples[i].point);
    if (knowledge.promoted || knowledge.measured) continue;
    knowledge.promoted = true;
    return *samples[i].point;
  }
  return std::nullopt;
}

void TuneSearch::screened(const Point& point, double cost) {
  known_[point].screened = std::log(cost);
}

void TuneSearch::measured(const Point& point, double cost) {
  known_[point].measured = std::log(cost);
}

void TuneSearch::drop(const Point& point) { known_[point] = {}; }

void TuneSearch::postpone(const Point& point) { known_[point].promoted = false; }

std::vector<TuneSearch::Point> TuneSearch::ranking() const {
  std::vector<Point> points;
  for (const Sample& sample : samples_from_best()) points.push_back(*sample.point);
  const auto cost = [this](const Point& point) {
    return known_.at(point).measured.value_or(std::numeric_limits<double>::infinity());
  };
  std::stable_sort(points.begin(), points.end(),
                   [&](const Point& a, const Point& b) { return cost(a) < cost(b); });
  return points;
}

std::vector<TuneSearch::Sample> TuneSearch::samples_from_best() const {
  std::vector<Sample> samples;
  for (const auto& [point, knowledge] : known_) {
    if (knowledge.screened) samples.push_back({&point, *knowledge.screened});
  }
  std::stable_sort(samples.begin(), samples.end(),
                   [](const Sample& a, const Sample& b) { return a.log_cost < b.log_cost; });
  return samples;
}

// A ridge regression of the log cost on one effect per value, by backfitting.
TuneSearch::Effects TuneSearch::fit_effects(const std::vector<Sample>& samples) const {
  constexpr int kRounds = 8;
  std::vector<double> residuals;
  residuals.reserve(samples.size());
  double mean_excess = 0;
  for (const Sample& sample : samples) {
    residuals.push_back(std::min(sample.log_cost - samples.front().log_cost, kHopeless));
    mean_excess += residuals.back() / static_cast<double>(samples.size());
  }
  for (double& residual : residuals) residual -= mean_excess;

  Effects effects(sizes_.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      std::vector<double>& effect = effects[axis];
      effect.resize(sizes_[axis]);
      std::vector<double> sums(effect.size());
      std::vector<double> weights(effect.size(), 1);
      for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::size_t value = (*samples[i].point)[axis];
        residuals[i] += effect[value];
        sums[value] += residuals[i];
        ++weights[value];
      }
      for (std::size_t value = 0; value < effect.size(); ++value) {
        effect[value] = sums[value] / weights[value];
      }
      for (std::size_t i = 0; i < samples.size(); ++i) {
        residuals[i] -= effect[(*samples[i].point)[axis]];
      }
    }
  }
  return effects;
}

// The untried point, one or two moves from one of the best, that is predicted to cost least.
std::optional<TuneSearch::Point> TuneSearch::best_move() const {
  const std::vector<Sample> samples = samples_from_best();
  const Effects effects = fit_effects(samples);
  std::optional<Point> best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](Point point, double predicted) {
    if (predicted >= least || known_.contains(point)) return;
    least = predicted;
    best = std::move(point);
  };
  for (std::size_t anchor = 0; anchor < std::min(kAnchors, samples.size()); ++anchor) {
    const Sample& from = samples[anchor];
    const std::vector<AxisMove> moves = moves_from(*from.point, effects);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const Point moved = after_move(*from.point, moves[i]);
      const double predicted = from.log_cost + moves[i].change;
      consider(moved, predicted);
      for (std::size_t j = i + 1; j < std::min(kPairedMoves, moves.size()); ++j) {
        if (moves[j].axis == moves[i].axis) continue;
        consider(after_move(moved, moves[j]), predicted + moves[j].change);
      }
    }
  }
  return best;
}

// A random point, or if that is known, the next that is not.
TuneSearch::Point TuneSearch::restart() {
  Point point(sizes_.size());
  for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] = random_() % sizes_[axis];
  while (known_.contains(point)) {
    for (std::size_t axis = 0; axis < point.size() && ++point[axis] == sizes_[axis]; ++axis) {
      point[axis] = 0;
    }
  }
  return point;
}

}  // namespace kbench
