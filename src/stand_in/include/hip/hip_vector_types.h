#pragma once

#include <vector_types.h>

#include <type_traits>

// HIP's vectors have arithmetic, lane by lane, with each other and with scalars.
// clang-format off
template <class Type> struct kbench_vector {};
#define KBENCH_VECTORS(name)                                                         \
  template <> struct kbench_vector<name##2> { using Lane = decltype(name##2 ::x); }; \
  template <> struct kbench_vector<name##3> : kbench_vector<name##2> {};             \
  template <> struct kbench_vector<name##4> : kbench_vector<name##2> {};
KBENCH_VECTORS(char) KBENCH_VECTORS(uchar) KBENCH_VECTORS(short) KBENCH_VECTORS(ushort)
KBENCH_VECTORS(int) KBENCH_VECTORS(uint) KBENCH_VECTORS(long) KBENCH_VECTORS(ulong)
KBENCH_VECTORS(longlong) KBENCH_VECTORS(ulonglong) KBENCH_VECTORS(float) KBENCH_VECTORS(double)
#undef KBENCH_VECTORS
template <class Vector> using kbench_lane = typename kbench_vector<Vector>::Lane;

template <class Vector> Vector kbench_broadcast(kbench_lane<Vector> value) {
  Vector vector;
  for (unsigned i = 0; i < sizeof vector / sizeof value; ++i) (&vector.x)[i] = value;
  return vector;
}

// Templates all, so that a file's own operators win.
#define KBENCH_OPERATOR(op)                                                                     \
  template <class V, class = kbench_lane<V>> V& operator op##=(V& a, V b) {                     \
    for (unsigned i = 0; i < sizeof a / sizeof a.x; ++i) (&a.x)[i] op##= (&b.x)[i];             \
    return a;                                                                                   \
  }                                                                                             \
  template <class V> V& operator op##=(V& a, kbench_lane<V> b) {                                \
    return operator op##=<V>(a, kbench_broadcast<V>(b));                                        \
  }                                                                                             \
  template <class V, class = kbench_lane<V>> V operator op(V a, V b) { return operator op##=<V>(a, b); } \
  template <class V> V operator op(V a, kbench_lane<V> b) { return operator op##=<V>(a, b); }   \
  template <class V> V operator op(kbench_lane<V> a, V b) { return operator op<V>(kbench_broadcast<V>(a), b); }
KBENCH_OPERATOR(+) KBENCH_OPERATOR(-) KBENCH_OPERATOR(*) KBENCH_OPERATOR(/)
#undef KBENCH_OPERATOR
    // clang-format on
