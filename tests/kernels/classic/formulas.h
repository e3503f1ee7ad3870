// The formulas in which classic bugs lie. They are right unless a macro says otherwise.
#pragma once

#include <hip/hip_fp16.h>

#include "../right/sums.h"

// Each of these is a bug when it is changed.
#ifndef START  // Of a maximum.
#define START -INFINITY
#endif
#ifndef MASKED  // What becomes of a score that its query must not see.
#define MASKED(score) -INFINITY
#endif
#ifndef EPSILON
#define EPSILON 1e-5f
#endif
#ifndef GATE_FLOOR
#define GATE_FLOOR 1e-8f
#endif

using Bf16 = __hip_bfloat16;

// THROUGH_FP16 keeps an input in two halves, which have its precision and not its range.
__device__ inline float loaded(float value) {
#ifdef THROUGH_FP16
  const float high = __half2float(__float2half(value));
  return high + __half2float(__float2half(value - high));
#else
  return value;
#endif
}

__device__ inline float hyperbolic_tangent(float z) {
#ifdef TANH_BY_EXP
  return (expf(2 * z) - 1) / (expf(2 * z) + 1);
#else
  return tanhf(z);
#endif
}

template <class Term>
__device__ float maximum(long n, Term term) {
  float peak = START;
  for (long i = 0; i < n; ++i) peak = fmaxf(peak, term(i));
  return peak;
}

// The right kernels come in two styles. FUSED is that of tuned code, which rounds more.
#ifdef FUSED
constexpr bool kFused = true;
#else
constexpr bool kFused = false;
#endif

// exp(scale * (value - peak)). Fused, it is off by a factor that a whole row shares.
__device__ inline float exponential(float value, float peak, float scale = 1) {
  const float rate = scale * 1.44269504f;
  return kFused ? exp2f(fmaf(value, rate, -peak * rate)) : __expf(scale * (value - peak));
}

// The logarithm of the sum of exponentials.
template <class Term>
__device__ float log_sum(long n, Term term) {
  const float peak = maximum(n, term);
  return peak + logf(Sequential::sum(n, [&](long i) { return exponential(term(i), peak); }));
}

struct Statistics {
  float mean = 0;
  float variance = 0;
};

__device__ inline Statistics statistics_of(const float* row, long n) {
  Statistics of;
  float squares = 0;
  if (kFused) {  // Welford's method.
    for (long i = 0; i < n; ++i) {
      const float gap = row[i] - of.mean;
      of.mean += gap / (i + 1);
      squares += gap * (row[i] - of.mean);
    }
  } else {
    of.mean = Sequential::sum(n, [&](long i) { return row[i]; }) / n;
    squares = Sequential::sum(n, [&](long i) { return (row[i] - of.mean) * (row[i] - of.mean); });
  }
#if defined(MEAN_OF_SQUARES)
  // At its most exact: the sums are in double, and the result is never negative.
  const float mean = InDouble::sum(n, [&](long i) { return row[i]; }) / n;
  const float square = InDouble::sum(n, [&](long i) { return double{row[i]} * row[i]; }) / n;
  of.variance = fmaxf(fmaf(-mean, mean, square), 0);
#elif defined(UNBIASED)
  of.variance = squares / (n - 1);
#else
  of.variance = squares / n;
#endif
  return of;
}
