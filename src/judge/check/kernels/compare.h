// The comparison: one pass that never stops early, and measures the answer too.
#pragma once

#include "elements.h"

namespace kbench::kernels {

__device__ inline float magnitude_of(float value) { return fabsf(value); }
__device__ inline double magnitude_of(double value) { return fabs(value); }
__device__ inline float quotient(float a, float b) { return __fdividef(a, b); }
__device__ inline double quotient(double a, double b) { return a / b; }
// As greatest(), which NVIDIA's compiler makes two instructions of.
template <class Real>
__device__ Real larger(Real a, Real b) {
#if defined(KBENCH_NVIDIA)
  return fmax(a, b);
#else
  return greatest(a, b);
#endif
}
__device__ inline bool is_finite(float value) { return fabsf(value) <= 0x1.fffffep127F; }
__device__ inline bool is_finite(double value) { return fabs(value) <= 0x1.fffffffffffffp1023; }
// Not `!(fabsf(value) >= 0)`, which CUDA 13.0's assembler takes to be always false.
template <class Real>
__device__ bool is_nan(Real value) {
  return value != value;  // NOLINT(misc-redundant-expression)
}

// Here and below, kOrdinary promises finite values, which spares the tests for others.
template <bool kOrdinary = false, class T, int kCount>
__device__ void add_to_magnitude(Magnitude& total, const Pack<T, kCount>& pack) {
  int finite = 0, nans = 0;
#pragma unroll
  for (const T element : pack.element) {
    const auto value = widen(element);
    const bool counts = kOrdinary || is_finite(value);
    const double kept = counts ? value : 0;
    total.sum_of_squares += kept * kept;
    finite += counts;
    nans += !kOrdinary && is_nan(value);
  }
  total.finite += finite;
  total.nans += nans;
}

template <class T>
__global__ void measure(SpanArguments span, Magnitude* records) {
  constexpr int kCount = kPerPack<T>;
  const T* data = static_cast<const T*>(span.data);
  Magnitude mine;
#pragma unroll 2
  for (i64 i = first_index(); i < span.count / kCount; i += grid_threads()) {
    add_to_magnitude(mine, Pack<T>(reinterpret_cast<const Pack<T>*>(data)[i]));
  }
#pragma unroll 1
  for (i64 i = span.count / kCount * kCount + first_index(); i < span.count; i += grid_threads()) {
    add_to_magnitude(mine, Pack<T, 1>{{data[i]}});
  }
  publish(mine, records);
}

template <class T>
__device__ u64 bits_of(T value) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof(T));
  return bits;
}

// The answer as an output of this type can hold it: beyond fp16's range, that is infinity.
template <class Real, class Actual>
__device__ Real attainable(Real expected, Actual /*type*/) {
  return expected;
}
template <class Real>
__device__ Real attainable(Real expected, Half /*type*/) {
  return magnitude_of(expected) >= 65520 ? expected * same_bits<float>(0x7f800000U) : expected;
}

// The type that two others are compared in. Wide integers need a double's digits.
template <class Actual, class Expected, bool kWide = kIsInteger<Actual> && (sizeof(Actual) > 2)>
struct CommonReal {
  using Type = decltype(widen(Actual{}) + widen(Expected{}) + 0.0F);
};
template <class Actual, class Expected>
struct CommonReal<Actual, Expected, true> {
  using Type = double;
};

// An element beside its answer.
template <class Actual, class Expected, bool kOrdinary = false>
struct Pair {
  using Real = typename CommonReal<Actual, Expected>::Type;

  __device__ Pair(Actual actual, Expected expected)
      : value(static_cast<Real>(widen(actual))),
        wanted(attainable(static_cast<Real>(widen(expected)), actual)),
        size(kOrdinary || is_finite(wanted) ? magnitude_of(wanted) : 0) {
    if constexpr (kIsInteger<Actual>) {
      error = static_cast<Real>(static_cast<u64>(greatest(actual, expected)) -
                                static_cast<u64>(least(actual, expected)));
    } else if constexpr (kOrdinary) {
      error = magnitude_of(value - wanted);
    } else {
      const bool is_same = value == wanted || (is_nan(value) && is_nan(wanted));
      error = is_same ? 0 : magnitude_of(value - wanted);
    }
  }

  // An fp8 output comes here as floats.
  [[nodiscard]] __device__ Real one_step(const Steps& steps) const {
    if constexpr (kIsInteger<Actual> || sizeof(Actual) != 4 || sizeof(Real) != 4) {
      return 0;
    } else {
      const u32 power = same_bits<u32>(least(size, magnitude_of(value))) & 0x7f800000U;
      return greatest(steps.least, same_bits<float>(power) * steps.share);
    }
  }

  Real value, wanted, size;
  Real error;  // Not finite for a NaN or an infinity that is not matched.
};

// One thread's share of a comparison, in narrow types until the end.
template <class Actual, class Expected>
class Tally {
 public:
  using Real = typename Pair<Actual, Expected>::Real;

  __device__ explicit Tally(const CompareArguments& job)
      : rtol_(static_cast<Real>(job.rtol)),
        atol_(static_cast<Real>(job.atol)),
        steps_(job.steps),
        junk_(job.junk >> (64 - 8 * sizeof(Actual))) {}

  template <int kCount>
  __device__ void add(const Pack<Actual, kCount>& actual, const Pack<Expected, kCount>& expected,
                      i64 start) {
    if (!add_if_ordinary_and_right(actual, expected)) add_any(actual, expected, start);
  }

  [[nodiscard]] __device__ Comparison record() const {
    Comparison result = total_;
    result.nans -= nan_junk() ? result.unwritten : 0;
    result.max_abs_error = max_abs_;
    result.max_rel_error = max_rel_;
    result.max_excess = max_excess_;
    return result;
  }

 private:
  // Nearly every pack is such, and the general case would be too slow to keep up with memory.
  template <int kCount>
  __device__ bool add_if_ordinary_and_right(const Pack<Actual, kCount>& actual,
                                            const Pack<Expected, kCount>& expected) {
    if constexpr (kIsInteger<Actual> || kCount == 1) {
      return false;
    } else {
      Real errors = 0;
      bool are_right = true;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const Pair<Actual, Expected, true> pair(actual.element[i], expected.element[i]);
        errors += pair.error;
        are_right &= pair.error <= allowed(pair);
      }
      if (!are_right || !is_finite(errors)) return false;
      add_to_magnitude<true>(total_.answer, expected);
      int nonzero = 0;
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const Pair<Actual, Expected, true> pair(actual.element[i], expected.element[i]);
        note_error(pair);
        nonzero += pair.value != 0;
      }
      total_.nonzero += nonzero;
      return true;
    }
  }

  template <int kCount>
  __device__ void add_any(const Pack<Actual, kCount>& actual,
                          const Pack<Expected, kCount>& expected, i64 start) {
    if constexpr (!kIsInteger<Expected>) add_to_magnitude(total_.answer, expected);
    // Four counts of up to 16, a byte each.
    u32 counts = 0;
    int first = 0;
#pragma unroll
    for (int i = kCount - 1; i >= 0; --i) {
      const Actual element = actual.element[i];
      const Pair<Actual, Expected> pair(element, expected.element[i]);
      note_error(pair);
      const bool wrong = !(pair.error <= greatest(allowed(pair), pair.one_step(steps_)));
      counts += (wrong ? 1U : 0U) + (wrong && is_nan(pair.value) ? 1U << 8 : 0U) +
                (wrong && bits_of(element) == junk_ ? 1U << 16 : 0U) +
                (pair.value != 0 ? 1U << 24 : 0U);
      first = wrong ? i : first;
    }
    if ((counts & 0xffU) != 0 && total_.errors == 0) total_.first_wrong = start + first;
    total_.errors += counts & 0xffU;
    total_.nans += (counts >> 8) & 0xffU;
    total_.unwritten += (counts >> 16) & 0xffU;
    total_.nonzero += counts >> 24;
  }

  template <class AnyPair>
  [[nodiscard]] __device__ Real allowed(const AnyPair& pair) const {
    return atol_ + rtol_ * pair.size;
  }

  template <class AnyPair>
  __device__ void note_error(const AnyPair& pair) {
    const Real error = pair.error;
    max_abs_ = larger(max_abs_, error);
    max_rel_ = larger(max_rel_, pair.size > 0 ? quotient(error, pair.size) : 0);
    max_excess_ = larger(max_excess_, quotient(error, allowed(pair)));
    total_.squared_error += static_cast<double>(error) * error;
  }

  // An element that was never written is not also counted as a NaN that the kernel made.
  [[nodiscard]] __device__ bool nan_junk() const {
    Actual junk{};
    memcpy(&junk, &junk_, sizeof(Actual));
    return is_nan(static_cast<Real>(widen(junk)));
  }

  Real rtol_, atol_;
  Steps steps_;
  u64 junk_;
  Real max_abs_ = 0, max_rel_ = 0, max_excess_ = 0;
  Comparison total_;
};

template <class Actual, class Expected>
__global__ void compare(CompareArguments job, Comparison* records) {
  constexpr int kCount = kPerPack<Actual>;
  const auto* actual = static_cast<const Actual*>(job.actual);
  const auto* expected = static_cast<const Expected*>(job.expected);
  Tally<Actual, Expected> tally(job);
  const i64 packs = job.count / kCount;
  Pack<Actual, kCount> next_actual{};
  Pack<Expected, kCount> next_expected{};
  const auto fetch = [&](i64 i) {
    if (i >= packs) return;
    next_actual = reinterpret_cast<const Pack<Actual, kCount>*>(actual)[i];
    next_expected = reinterpret_cast<const Pack<Expected, kCount>*>(expected)[i];
  };
  fetch(first_index());
#pragma unroll 1
  for (i64 i = first_index(); i < packs; i += grid_threads()) {
    const auto actual_pack = next_actual;
    const auto expected_pack = next_expected;
    fetch(i + grid_threads());  // Or memory would rest during the arithmetic.
    tally.add(actual_pack, expected_pack, i * kCount);
  }
#pragma unroll 1
  for (i64 i = packs * kCount + first_index(); i < job.count; i += grid_threads()) {
    tally.add(Pack<Actual, 1>{{actual[i]}}, Pack<Expected, 1>{{expected[i]}}, i);
  }
  publish(tally.record(), records);
}

}  // namespace kbench::kernels
