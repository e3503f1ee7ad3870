#include <kbench/cuda/narrow.h>

#include <algorithm>
#include <cmath>

namespace kbench::stand_in {
namespace {

constexpr int kNarrowSign = 0x8000;

int narrow_infinity(int fraction_bits) { return 0x7fff >> fraction_bits << fraction_bits; }
int least_exponent(int fraction_bits) { return 2 - (1 << (14 - fraction_bits)); }

}  // namespace

unsigned short narrow_real(double value, int fraction_bits) {
  if (std::isnan(value)) return 0x7fff;
  const double size = std::min(std::fabs(value), 0x1p128);
  const int least = least_exponent(fraction_bits);
  const int exponent = std::max(std::ilogb(size), least);
  // The leading 1 of a normal number carries into the exponent, as does a fraction rounded up.
  const int bits = ((exponent - least) << fraction_bits) +
                   static_cast<int>(std::nearbyint(std::ldexp(size, fraction_bits - exponent)));
  return (std::signbit(value) ? kNarrowSign : 0) | std::min(bits, narrow_infinity(fraction_bits));
}

float widen_real(unsigned short bits, int fraction_bits) {
  const int size = bits & ~kNarrowSign;
  const float sign = (bits & kNarrowSign) != 0 ? -1 : 1;
  if (size > narrow_infinity(fraction_bits)) return NAN;
  if (size == narrow_infinity(fraction_bits)) return sign * INFINITY;
  const int above_least = std::max((size >> fraction_bits) - 1, 0);
  return sign * std::ldexp(static_cast<float>(size - (above_least << fraction_bits)),
                           least_exponent(fraction_bits) + above_least - fraction_bits);
}

}  // namespace kbench::stand_in
