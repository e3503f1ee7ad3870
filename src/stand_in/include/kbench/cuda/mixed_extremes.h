#pragma once

#include <type_traits>

// hipcc takes min(long, int), which nvcc finds ambiguous.
template <class A, class B>
using kbench_mixed =
    std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && !std::is_same_v<A, B>,
                     decltype(A() + B())>;

template <class A, class B>
constexpr kbench_mixed<A, B> min(A a, B b) {
  const kbench_mixed<A, B> left = a, right = b;
  return right < left ? right : left;
}

template <class A, class B>
constexpr kbench_mixed<A, B> max(A a, B b) {
  const kbench_mixed<A, B> left = a, right = b;
  return left < right ? right : left;
}
