#pragma once

#include <type_traits>

namespace at {
inline namespace kbench_stand_in {

template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
T round_up(T value, T unit) {
  return ceil_div(value, unit) * unit;
}

}  // namespace kbench_stand_in
}  // namespace at
