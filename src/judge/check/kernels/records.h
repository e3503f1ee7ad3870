// What the host and the judge's kernels pass to each other.
#pragma once

namespace kbench::kernels {

using u32 = unsigned int;
using u64 = unsigned long long;
using i64 = long long;

// 16-bit floats as bits, so that these kernels need none of a vendor's headers.
struct Half {
  unsigned short bits;
};
struct BFloat {
  unsigned short bits;
};

// A buffer with its guard bands, whose bytes repeat `guard_pattern` by address.
struct Guarded {
  unsigned char* data;
  i64 bytes;
  i64 guard_before;
  i64 guard_after;
  u64 guard_pattern;
};

// Init::Kind, in its order.
// clang-format off
enum class Distribution {
  normal, uniform, randint, identity, zeros,
  lower, upper, symmetric, either, causal, probabilities
};
// clang-format on

// Replaces the end of each drawn value that is not zero, in fp32 or fp64.
struct LowBits {
  u64 mask = 0;
  u64 bits = 0;
};

struct DrawArguments {
  Guarded buffer;
  Distribution distribution;
  double first;
  double second;
  i64 rows;  // The last two axes; for probabilities, their axis and the product of those after it.
  i64 columns;
  u64 seed;
  LowBits low_bits;
  u64 key;  // Of the checksum.
};

struct JunkArguments {
  Guarded buffer;
  u64 pattern;
};

struct InspectArguments {
  Guarded buffer;
  bool with_checksum;
  u64 key;
};

struct SpanArguments {
  void* data;
  i64 count;
};

// The values of an fp8 type around a power of two lie this share of it apart, and never closer than
// `least`. An element that is a neighbour of its answer is right.
struct Steps {
  float share = 0;
  float least = 0;
};

struct CompareArguments {
  const void* actual;
  const void* expected;
  i64 count;
  double rtol;
  double atol;
  u64 junk;  // What an element that was never written holds.
  Steps steps;
};

// Raises each of `distances` to how far that element of `other` is from the answer's.
struct DistanceArguments {
  const void* other;
  const void* expected;
  void* distances;  // Doubles, and not floats, if the answer is in fp64.
  i64 count;
};

// An element may be off by rtol * |answer| + min(atol, reach_gain * reach + least). It is excused
// if it is within noise_gain * noise more. Without `reach`, that term is atol.
struct WeighArguments {
  const void* actual;
  const void* expected;
  const void* reach;
  const void* noise;
  bool doubles;  // The type of those two.
  i64 count;
  double rtol;
  double atol;
  double least;
  double reach_gain;
  double noise_gain;
  // An error is weighed against the answer, or min(most_scale, scale_gain * reach) if that is more.
  double scale_gain;
  double most_scale;
  Steps steps;
};

// The coordinates from `start`, `width` of them, and again in each period. It may wrap around.
struct Band {
  i64 period = 1;
  i64 start = 0;
  i64 width = 0;
};

constexpr int kMostAxes = 6;
constexpr i64 kHitPeriod = 107520;  // 1024 * 3 * 5 * 7, so that the usual periods divide it.

// An element at row-major index i has the coordinate i / stride % extent.
struct WatchedAxis {
  i64 stride;
  i64 extent;
  unsigned char* hits;  // A wrong element sets the one at its coordinate modulo kHitPeriod.
};

// Visits bounds.count elements from `start`, in rows of `width` that lie `pitch` apart.
struct LocateArguments {
  WeighArguments bounds;
  i64 start;
  i64 width;
  i64 pitch;
  Band skipped;  // Of each row.
  int axis_count;
  WatchedAxis axes[kMostAxes];
};

struct Element {
  double actual;
  double expected;
  double allowed;  // The error that the verdict would let pass.
  bool is_wrong;
};

struct PickArguments {
  WeighArguments bounds;  // Its count is that of the indices.
  const i64* indices;
  Element* picked;
};

// Shared while the holding kernel runs.
struct Gate {
  volatile u32 released;     // The host counts the holds that it has released.
  volatile u32 expired;      // The last hold that gave up waiting.
  volatile i64 longest_gap;  // In cycles, during the last watch of the clock.
};

struct HoldArguments {
  Gate* gate;
  u32 number;
  i64 patience_cycles;
};

// Each record below starts as the result for no data, and merges with others in any order.

constexpr i64 kNowhere = 0x7fffffffffffffffLL;

struct Integrity {
  u64 checksum = 0;
  i64 stray_after = kNowhere;   // How many bytes past the end the nearest changed guard byte is.
  i64 stray_before = kNowhere;  // Likewise before the start, from 1.
};

struct Magnitude {
  double sum_of_squares = 0;  // Of the finite elements.
  i64 finite = 0;
  i64 nans = 0;
};

struct Comparison {
  i64 errors = 0;
  i64 nans = 0;
  i64 unwritten = 0;
  i64 nonzero = 0;
  i64 first_wrong = kNowhere;
  double squared_error = 0;
  double max_abs_error = 0;
  double max_rel_error = 0;
  double max_excess = 0;  // The error as a multiple of what the tolerance allows.
  Magnitude answer;       // Unless it is of integers.
};

// Sums over errors and answers, each divided by its element's scale.
struct ErrorSums {
  double count = 0;
  double answer_squares = 0;
  double products = 0;
  double error_squares = 0;
};

struct Weighing {
  i64 errors = 0;
  i64 gross_errors = 0;  // Those that no reach could mend.
  i64 excused = 0;
  i64 first_wrong = kNowhere;
  double max_excess = 0;     // The error as a multiple of what is allowed with no excuse.
  double max_shortfall = 0;  // The atol that would do for every element.
  ErrorSums all;
  ErrorSums steady;  // Without the elements that are wrong or excused.
};

// Along each axis, how far the wrong elements reach from either end.
struct Spread {
  i64 errors = 0;
  i64 from_start[kMostAxes] = {};
  i64 from_end[kMostAxes] = {};
};

// Where 16-bit results lie that their type cannot hold exactly.
struct Roundings {
  i64 quarters[4] = {};  // Within one step of the exact value, by how much of a step.
  i64 sides[4] = {};     // The same: positive and smaller, or larger; negative and so on.
  i64 further = 0;
};

}  // namespace kbench::kernels
