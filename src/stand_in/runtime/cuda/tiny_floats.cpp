#include <kbench/tiny_floats.h>

#include <algorithm>
#include <cmath>

namespace kbench::stand_in {
namespace {

struct TinyLayout {
  int fraction_bits;
  int least_exponent;  // Of a normal number.
  int largest;
  int nan;
};

constexpr int kTinySign = 0x80;
constexpr int kPowerBias = 127;
constexpr TinyLayout kTinyLayouts[]{{3, -6, 0x7e, 0x7f},
                                    {2, -14, 0x7b, 0x7f},
                                    {3, -7, 0x7f, 0x80},
                                    {2, -15, 0x7f, 0x80},
                                    {0, -kPowerBias, 0xfe, 0xff}};

}  // namespace

unsigned char narrow_tiny(double value, TinyFormat format, bool saturates) {
  const auto [fraction_bits, least, largest, nan] = kTinyLayouts[static_cast<int>(format)];
  if (std::isnan(value)) return nan;
  const double size = std::min(std::fabs(value), 0x1p128);
  const int exponent = std::max(std::ilogb(size), least);
  int bits = ((exponent - least) << fraction_bits) +
             static_cast<int>(std::nearbyint(std::ldexp(size, fraction_bits - exponent)));
  if (format == TinyFormat::e8m0) return std::clamp(bits - 1, 0, nan);  // It has no zero or sign.
  // After the largest number comes infinity or NaN.
  bits = std::min(bits, saturates ? largest : largest + 1);
  const bool has_sign = std::signbit(value) && (bits != 0 || nan != kTinySign);
  return has_sign ? kTinySign | bits : bits;
}

float widen_tiny(unsigned char bits, TinyFormat format) {
  const auto [fraction_bits, least, largest, nan] = kTinyLayouts[static_cast<int>(format)];
  if (bits == nan) return NAN;
  if (format == TinyFormat::e8m0) return std::ldexp(1.0F, bits - kPowerBias);
  const int size = bits & ~kTinySign;
  const float sign = (bits & kTinySign) != 0 ? -1 : 1;
  if (format == TinyFormat::e5m2 && size == largest + 1) return sign * INFINITY;
  if (size > largest) return NAN;
  const int above_least = std::max((size >> fraction_bits) - 1, 0);
  return sign * std::ldexp(static_cast<float>(size - (above_least << fraction_bits)),
                           least + above_least - fraction_bits);
}

}  // namespace kbench::stand_in
