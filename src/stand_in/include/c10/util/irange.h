#pragma once

#include <c10/macros/Macros.h>

namespace c10 {
inline namespace kbench_stand_in {

// It is its own iterator.
template <class T>
struct integer_range {
  T next;
  T stop;

  integer_range begin() const { return *this; }
  integer_range end() const { return *this; }
  T operator*() const { return next; }
  void operator++() { ++next; }
  bool operator!=(const integer_range& end) const { return next < end.stop; }
};

template <class T>
integer_range<T> irange(T stop) {
  return {T(), stop};
}
template <class Start, class T>
integer_range<T> irange(Start start, T stop) {
  return {static_cast<T>(start), stop};
}

}  // namespace kbench_stand_in
}  // namespace c10
