#pragma once

#include "tensor_ops.h"

// What many errors show together, and none does alone.
namespace kbench {

using kernels::ErrorSums;

ErrorSums operator+(ErrorSums a, const ErrorSums& b);
Roundings operator+(Roundings a, const Roundings& b);

// The rms of the errors, each as a share of its element's scale.
double typical_error(const ErrorSums& sums);
// That much of the scale, as a relative L2 error.
double as_l2_error(double share_of_scale, const ErrorSums& sums);

// By what share the elements are too large, on the whole, and how far chance can take that figure.
double gain_of(const ErrorSums& sums);
double gain_by_chance(const ErrorSums& sums);
// What is left of the errors once a gain of up to `most` is taken out.
ErrorSums without_gain(ErrorSums sums, double most);

// Whether the results are the exact values rounded in one direction, and not to the nearest.
bool is_one_sided(const Roundings& roundings);
// Such as "towards zero".
const char* direction_of(const Roundings& roundings);

}  // namespace kbench
