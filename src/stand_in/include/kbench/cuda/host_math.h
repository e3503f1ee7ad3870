#pragma once

#include <math.h>

#include <type_traits>

// The functions that nvcc and hipcc give host code, beyond the C library's.
// clang-format off
#define KBENCH_EXTREMES(Type)                                  \
  constexpr Type min(Type a, Type b) { return b < a ? b : a; } \
  constexpr Type max(Type a, Type b) { return a < b ? b : a; }
KBENCH_EXTREMES(int)       KBENCH_EXTREMES(unsigned)
KBENCH_EXTREMES(long)      KBENCH_EXTREMES(unsigned long)
KBENCH_EXTREMES(long long) KBENCH_EXTREMES(unsigned long long)
#undef KBENCH_EXTREMES
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }

#define KBENCH_MIXED(Wide, Other)                                \
  inline Wide min(Wide a, Other b) { return min(a, Wide(b)); }   \
  inline Wide min(Other a, Wide b) { return min(Wide(a), b); }   \
  inline Wide max(Wide a, Other b) { return max(a, Wide(b)); }   \
  inline Wide max(Other a, Wide b) { return max(Wide(a), b); }
using kbench_ulong = unsigned long;
using kbench_ullong = unsigned long long;
KBENCH_MIXED(unsigned, int)            KBENCH_MIXED(kbench_ulong, long)
KBENCH_MIXED(kbench_ullong, long long) KBENCH_MIXED(double, float)
#undef KBENCH_MIXED

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }

// Templates, which give way to a C library that has these too.
template <class = void> double rsqrt(double x) { return 1 / sqrt(x); }
template <class = void> float rsqrtf(float x) { return static_cast<float>(rsqrt(double{x})); }
template <class Real, std::enable_if_t<std::is_same_v<Real, float>, int> = 0>
float rsqrt(Real x) { return rsqrtf(x); }
template <class = void> double rcbrt(double x) { return 1 / cbrt(x); }
template <class = void> float rcbrtf(float x) { return static_cast<float>(rcbrt(x)); }
template <class = void> double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
template <class = void> float normcdff(float x) { return static_cast<float>(normcdf(x)); }
// clang-format on

#ifndef KBENCH_NVIDIA
#include <kbench/cuda/mixed_extremes.h>
#endif
