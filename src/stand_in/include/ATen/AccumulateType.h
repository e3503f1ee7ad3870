#pragma once

#include <c10/core/ScalarType.h>

namespace at {
inline namespace kbench_stand_in {

template <class T, bool kIsCuda>
struct AccumulateType {
  using type = std::conditional_t<std::is_integral_v<T>, std::int64_t, float>;
};
template <bool kIsCuda>
struct AccumulateType<bool, kIsCuda> {
  using type = bool;
};
template <bool kIsCuda>
struct AccumulateType<double, kIsCuda> {
  using type = double;
};
template <>
struct AccumulateType<float, false> {
  using type = double;
};

template <class T, bool kIsCuda>
using acc_type = typename AccumulateType<T, kIsCuda>::type;

}  // namespace kbench_stand_in
}  // namespace at
