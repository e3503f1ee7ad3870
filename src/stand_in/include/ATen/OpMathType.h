#pragma once

#include <c10/core/ScalarType.h>

namespace at {
inline namespace kbench_stand_in {

template <class T>
struct OpMathType {
  using type = std::conditional_t<std::is_class_v<T> && std::is_convertible_v<T, float>, float, T>;
};

template <class T>
using opmath_type = typename OpMathType<T>::type;

inline ScalarType toOpMathType(ScalarType type) {
  return isReducedFloatingType(type) ? kFloat : type;
}

}  // namespace kbench_stand_in
}  // namespace at
