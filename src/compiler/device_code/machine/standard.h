// The real headers of all that portable.h stands in for.
// clang-format off
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <algorithm>
#include <bit>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

namespace std {
template <class T, class... Ts> constexpr bool kbench_among = (is_same_v<remove_cv_t<T>, Ts> || ...);
}

#if !KBENCH_HIP_HEADERS
// What clang's own headers would add for <new> and <complex>.
#define KBENCH_NEW(array)                                                                       \
  __device__ inline void* operator new array(size_t bytes) { return malloc(bytes + !bytes); }   \
  __device__ inline void* operator new array(size_t, void* at) noexcept { return at; }          \
  __device__ inline void operator delete array(void* at) noexcept { free(at); }                 \
  __device__ inline void operator delete array(void* at, size_t) noexcept { free(at); }         \
  __device__ inline void operator delete array(void*, void*) noexcept {}
KBENCH_NEW() KBENCH_NEW([])
#undef KBENCH_NEW

// The compiler calls these for (a + bi) * (c + di) and (a + bi) / (c + di). Unlike clang's, they
// do not turn a NaN that comes of an infinite part back into an infinity.
#define KBENCH_COMPLEX(Real, multiply, divide)                                                  \
  extern "C" __device__ inline __attribute__((used)) _Complex Real                              \
  multiply(Real a, Real b, Real c, Real d) { return {a * c - b * d, a * d + b * c}; }           \
  extern "C" __device__ inline __attribute__((used)) _Complex Real                              \
  divide(Real a, Real b, Real c, Real d) {                                                      \
    const Real scale = fmax(fabs(c), fabs(d));                                                  \
    c /= scale, d /= scale;                                                                     \
    const Real norm = c * c + d * d;                                                            \
    return {(a * c + b * d) / norm / scale, (b * c - a * d) / norm / scale};                    \
  }
KBENCH_COMPLEX(float, __mulsc3, __divsc3) KBENCH_COMPLEX(double, __muldc3, __divdc3)
#undef KBENCH_COMPLEX
#endif
    // clang-format on
