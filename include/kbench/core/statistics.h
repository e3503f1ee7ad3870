#pragma once

#include <span>
#include <vector>

namespace kbench {

// These need at least one value.
double median(std::vector<double> values);
double mean(std::span<const double> values);
double geometric_mean(std::span<const double> values);

// Half the width of the 95% confidence interval of the values' median. The spread is winsorised,
// so that disturbed samples do not widen it while they are too few to move the median. Needs at
// least two values.
double median_half_width(std::vector<double> values);

}  // namespace kbench
