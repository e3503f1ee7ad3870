#include "kbench/core/dtype.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <map>
#include <sstream>
#include <string>

#include "kbench/core/ascii.h"

namespace kbench {
namespace {

using enum DTypeInfo::Kind;

// clang-format off
constexpr DTypeInfo kDTypes[] = {
    {DType::fp32, floating, 4, "fp32", "float32", "float", " float f32 single ", " float ",
     23, FLT_MAX, 1e-4, {0x7fc5a5a0, 0x7f05a5a0, 0x3ea5a5a0}},
    {DType::fp16, floating, 2, "fp16", "float16", "__half", " half f16 ",
     " __half half _Float16 __fp16 ", 10, 65504, 6e-3, {0x7e50, 0x7b50, 0x3550}},
    {DType::bf16, floating, 2, "bf16", "bfloat16", "__hip_bfloat16", "",
     " __hip_bfloat16 hip_bfloat16 __nv_bfloat16 nv_bfloat16 __bf16 ",
     7, FLT_MAX, 5e-2, {0x7fd0, 0x7f10, 0x3e50}},
    {DType::fp64, floating, 8, "fp64", "float64", "double", " double f64 ", " double ",
     52, DBL_MAX, 1e-9, {0x7ff8a5a5a5a5a5a0, 0x7fd5a5a5a5a5a5a0, 0x3fd5a5a5a5a5a5a0}},
    {DType::int8, signed_integer, 1, "int8", "int8", "signed char", " i8 ", " int8_t "},
    {DType::int16, signed_integer, 2, "int16", "int16", "short", " i16 short ", " int16_t "},
    {DType::int32, signed_integer, 4, "int32", "int32", "int", " i32 int ", " int32_t "},
    {DType::int64, signed_integer, 8, "int64", "int64", "long long", " i64 long ",
     " int64_t ptrdiff_t ssize_t intptr_t "},
    {DType::uint8, unsigned_integer, 1, "uint8", "uint8", "unsigned char", " u8 byte ",
     " uint8_t uchar "},
    {DType::uint16, unsigned_integer, 2, "uint16", "uint16", "unsigned short", " u16 ",
     " uint16_t ushort "},
    {DType::uint32, unsigned_integer, 4, "uint32", "uint32", "unsigned int", " u32 ",
     " uint32_t uint "},
    {DType::uint64, unsigned_integer, 8, "uint64", "uint64", "unsigned long long", " u64 ",
     " uint64_t size_t uintptr_t ulong "},
    {DType::boolean, boolean, 1, "bool", "bool", "bool", " boolean ", " bool "},
    {DType::fp8_e4m3, tiny_float, 1, "fp8_e4m3", "float8_e4m3fn", "__hip_fp8_e4m3", " fp8_e4m3fn ",
     " __hip_fp8_e4m3 __nv_fp8_e4m3 ", 3, 448, 0, {}, -6},
    {DType::fp8_e5m2, tiny_float, 1, "fp8_e5m2", "float8_e5m2", "__hip_fp8_e5m2", "",
     " __hip_fp8_e5m2 __nv_fp8_e5m2 ", 2, 57344, 0, {}, -14},
    {DType::fp8_e4m3_fnuz, tiny_float, 1, "fp8_e4m3_fnuz", "float8_e4m3fnuz", "__hip_fp8_e4m3_fnuz",
     " fp8_e4m3fnuz ", " __hip_fp8_e4m3_fnuz ", 3, 240, 0, {}, -7},
    {DType::fp8_e5m2_fnuz, tiny_float, 1, "fp8_e5m2_fnuz", "float8_e5m2fnuz", "__hip_fp8_e5m2_fnuz",
     " fp8_e5m2fnuz ", " __hip_fp8_e5m2_fnuz ", 2, 57344, 0, {}, -15},
    {DType::e8m0, tiny_float, 1, "e8m0", "float8_e8m0fnu", "unsigned char", " fp8_e8m0 ",
     "", 0, 0x1p127, 0, {}, -127},
    {DType::fp4x2, tiny_float, 1, "fp4x2", "float4_e2m1fn_x2", "unsigned char", "",
     "", 1, 6, 0, {}, 0},
};
// clang-format on

// Where the fields of a floating-point type lie.
struct FloatLayout {
  explicit FloatLayout(DType type)
      : fraction_bits(info_of(type).fraction_bits),
        sign(std::uint64_t{1} << (8 * size_of(type) - 1)),
        infinity(sign - (std::uint64_t{1} << fraction_bits)),
        lowest_exponent(2 - static_cast<int>(sign >> (fraction_bits + 1))) {}

  int fraction_bits;
  std::uint64_t sign;
  std::uint64_t infinity;
  int lowest_exponent;
};

// One step of the exponent stays behind, as a normal number's leading one.
double magnitude_of_bits(std::uint64_t bits, int fraction_bits, int lowest_exponent) {
  const std::uint64_t steps = std::max<std::uint64_t>(bits >> fraction_bits, 1) - 1;
  return std::ldexp(static_cast<double>(bits - (steps << fraction_bits)),
                    static_cast<int>(steps) + lowest_exponent - fraction_bits);
}

double decode_tiny_float(DType type, std::uint8_t byte) {
  const DTypeInfo& info = info_of(type);
  if (type == DType::e8m0) return byte == 0xff ? NAN : std::ldexp(1.0, byte + info.lowest_exponent);
  const unsigned sign = type == DType::fp4x2 ? 0x08 : 0x80;
  if (byte == sign && (type == DType::fp8_e4m3_fnuz || type == DType::fp8_e5m2_fnuz)) return NAN;
  double size = magnitude_of_bits(byte & (sign - 1), info.fraction_bits, info.lowest_exponent);
  if (size > info.largest) size = type == DType::fp8_e5m2 && byte % 4 == 0 ? INFINITY : NAN;
  return (byte & sign) != 0 ? -size : size;
}

bool has_word(std::string_view list, std::string_view word) {
  return ascii::is_identifier(word) &&
         list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

// C lets the words of an integer type come in any order: "long unsigned int".
std::optional<DType> parse_integer_keywords(std::string_view text) {
  std::map<std::string, int> count;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (!has_word(" signed unsigned char short int long ", word)) return std::nullopt;
    if (++count[word] > (word == "long" ? 2 : 1)) return std::nullopt;
  }
  if (count.empty() || count["signed"] + count["unsigned"] > 1 ||
      count["char"] + count["short"] + std::min(count["long"], 1) > 1 ||
      count["char"] + count["int"] > 1) {
    return std::nullopt;
  }
  const bool is_unsigned = count["unsigned"] > 0;
  if (count["char"] > 0) return is_unsigned ? DType::uint8 : DType::int8;
  if (count["short"] > 0) return is_unsigned ? DType::uint16 : DType::int16;
  if (count["long"] > 0) return is_unsigned ? DType::uint64 : DType::int64;
  return is_unsigned ? DType::uint32 : DType::int32;
}

}  // namespace

std::span<const DTypeInfo> all_dtypes() { return kDTypes; }

double decode_element(DType type, std::uint64_t bits) {
  if (is_tiny_float(type)) return decode_tiny_float(type, static_cast<std::uint8_t>(bits));
  const std::size_t spare = 64 - 8 * size_of(type);
  if (is_signed_integer(type)) {
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  }
  if (!is_floating(type)) return static_cast<double>(bits << spare >> spare);
  const auto [fraction_bits, sign, infinity, lowest_exponent] = FloatLayout(type);
  const double unit = (bits & sign) != 0 ? -1 : 1;
  bits &= sign - 1;
  if (bits >= infinity) return std::copysign(bits == infinity ? INFINITY : NAN, unit);
  return unit * magnitude_of_bits(bits, fraction_bits, lowest_exponent);
}

// Rounds once: going through float would round twice on the way to 16 bits.
std::optional<std::uint64_t> encode_floating(DType type, double value) {
  if (size_of(type) == sizeof value) return std::bit_cast<std::uint64_t>(value);
  const auto [fraction_bits, sign_bit, infinity, lowest_exponent] = FloatLayout(type);
  const std::uint64_t sign = std::signbit(value) ? sign_bit : 0;
  if (std::isnan(value)) return infinity | (std::uint64_t{1} << (fraction_bits - 1));
  if (std::isinf(value)) return sign | infinity;
  if (value == 0) return sign;

  const int exponent = std::max(std::ilogb(value), lowest_exponent);
  const auto significand = static_cast<std::uint64_t>(
      std::nearbyint(std::ldexp(std::fabs(value), fraction_bits - exponent)));
  // A normal number's leading one carries into the exponent, and so does rounding up.
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent - lowest_exponent) << fraction_bits) + significand;
  return bits < infinity ? std::optional(sign | bits) : std::nullopt;
}

std::optional<DType> parse_dtype(std::string_view text) {
  std::string word = ascii::lower(ascii::trim(text));
  if (word.starts_with("torch.")) word.erase(0, 6);
  for (const DTypeInfo& row : kDTypes) {
    if (word == row.name || word == row.torch_name || has_word(row.config_spellings, word)) {
      return row.type;
    }
  }
  return std::nullopt;
}

std::optional<DType> parse_cpp_type(std::string_view text) {
  if (text.starts_with("::")) text.remove_prefix(2);
  if (text.starts_with("std::")) text.remove_prefix(5);
  for (const DTypeInfo& row : kDTypes) {
    if (has_word(row.cpp_spellings, text)) return row.type;
  }
  return parse_integer_keywords(text);
}

}  // namespace kbench
