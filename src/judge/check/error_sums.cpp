#include "error_sums.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host_kernels.h"

namespace kbench {

ErrorSums operator+(ErrorSums a, const ErrorSums& b) {
  kernels::merge(a, b);
  return a;
}

Roundings operator+(Roundings a, const Roundings& b) {
  kernels::merge(a, b);
  return a;
}

double typical_error(const ErrorSums& sums) {
  return sums.count > 0 ? std::sqrt(sums.error_squares / sums.count) : 0;
}

double as_l2_error(double share_of_scale, const ErrorSums& sums) {
  return share_of_scale *
         (sums.answer_squares > 0 ? std::sqrt(sums.count / sums.answer_squares) : 1);
}

double gain_of(const ErrorSums& sums) {
  return sums.answer_squares > 0 ? sums.products / sums.answer_squares : 0;
}

double gain_by_chance(const ErrorSums& sums) {
  constexpr double kDeviations = 6;
  if (sums.answer_squares == 0) return 0;
  return kDeviations * typical_error(sums) / std::sqrt(sums.answer_squares);
}

ErrorSums without_gain(ErrorSums sums, double most) {
  const double gain = std::clamp(gain_of(sums), -most, most);
  sums.error_squares = std::max(
      0.0, sums.error_squares - 2 * gain * sums.products + gain * gain * sums.answer_squares);
  sums.products -= gain * sums.answer_squares;
  return sums;
}

bool is_one_sided(const Roundings& roundings) {
  constexpr std::int64_t kLeastCount = 128;
  constexpr std::int64_t kCountPerStray = 100;
  constexpr std::int64_t kCountPerQuarter = 25;
  const auto& [quarters, sides, further] = roundings;
  const std::int64_t count = std::accumulate(std::begin(sides), std::end(sides), std::int64_t{0});
  const std::int64_t strays = further + std::min(sides[0], sides[1]) + std::min(sides[2], sides[3]);
  // Errors of every size, since a few distinct values may all lie on one side by chance.
  const std::int64_t rarest = *std::min_element(std::begin(quarters), std::end(quarters));
  return count >= kLeastCount && strays * kCountPerStray <= count &&
         rarest * kCountPerQuarter >= count;
}

const char* direction_of(const Roundings& roundings) {
  const auto& sides = roundings.sides;
  const bool positives_grow = sides[1] > sides[0], negatives_grow = sides[3] > sides[2];
  if (positives_grow) return negatives_grow ? "away from zero" : "up";
  return negatives_grow ? "down" : "towards zero";
}

}  // namespace kbench
