#include "kbench/core/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace kbench {

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double geometric_mean(std::span<const double> values) {
  double logs = 0;
  for (const double value : values) logs += std::log(value);
  return std::exp(logs / static_cast<double>(values.size()));
}

// Tukey and McLaughlin's interval for a trimmed mean, widened by the median's lower efficiency.
double median_half_width(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const std::size_t count = values.size();
  // The more values there are, the smaller the share of them among which the median may lie.
  const auto middle = static_cast<std::size_t>(std::ceil(2.5 * std::sqrt(count)));
  const std::size_t trimmed = std::max(count / 6, (count - std::min(count, middle)) / 2);
  const double low = values[trimmed];
  const double high = values[count - 1 - trimmed];
  for (double& value : values) value = std::clamp(value, low, high);

  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  const std::size_t kept = count - 2 * trimmed;
  const double standard_error = std::sqrt(squares / static_cast<double>(kept * (kept - 1)));
  const boost::math::students_t t_distribution(static_cast<double>(kept - 1));
  // For normal values. It falls to 1 as the trimmed mean becomes the median.
  const double median_over_trimmed_mean =
      std::min(1.17, 1 + 0.26 * static_cast<double>(kept) / static_cast<double>(count));
  return quantile(t_distribution, 0.975) * median_over_trimmed_mean * standard_error;
}

}  // namespace kbench
