#include <bit>

#include "tensor_state.h"

namespace kbench::stand_in {
namespace {

struct ElementType {
  c10::ScalarType type;
  const char* name;
  const char* cpp_name;
  const char* python_name;
  std::size_t size;
};

#define KBENCH_ROW(Type, Name, number, python) {c10::k##Name, #Name, #Type, python, sizeof(Type)},
constexpr ElementType kElementTypes[]{KBENCH_ELEMENT_TYPES(KBENCH_ROW)};
#undef KBENCH_ROW

const ElementType& element_type(c10::ScalarType type) {
  static constexpr ElementType kUndefined{c10::ScalarType::Undefined, "Undefined", "nullptr", "",
                                          0};
  const auto* found = std::ranges::find(kElementTypes, type, &ElementType::type);
  return found == std::end(kElementTypes) ? kUndefined : *found;
}

// The nearest value of a 16-bit floating-point type, with ties to even.
template <int kFractionBits>
unsigned short narrow_float(float value) {
  constexpr int kLeastExponent = 2 - (1 << (14 - kFractionBits));
  constexpr int kInfinity = 0x7FFF >> kFractionBits << kFractionBits;
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return sign | kInfinity | 1 << (kFractionBits - 1);
  if (std::isinf(value)) return sign | kInfinity;
  const int exponent = std::max(std::ilogb(value), kLeastExponent);
  const auto units =
      static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), kFractionBits - exponent)));
  // The leading bit of `units` carries into the exponent.
  return sign | std::min(((exponent - kLeastExponent) << kFractionBits) + units, kInfinity);
}

}  // namespace

const char* python_name(c10::ScalarType type) { return element_type(type).python_name; }

c10::ScalarType type_named(const std::string& name) {
  for (const ElementType& element : kElementTypes) {
    if (name == element.python_name) return element.type;
  }
  report_unsupported("the element type " + name);
}

}  // namespace kbench::stand_in

std::string_view caffe2::TypeMeta::name() const {
  const std::string_view name = kbench::stand_in::element_type(type_).cpp_name;
  return name.starts_with("std::") ? name.substr(5) : name;
}

namespace c10::inline kbench_stand_in {

const char* toString(ScalarType type) { return kbench::stand_in::element_type(type).name; }
std::size_t elementSize(ScalarType type) { return kbench::stand_in::element_type(type).size; }
bool isFloat8Type(ScalarType type) {
  return (type >= kFloat8_e5m2 && type <= kFloat8_e4m3fnuz) || type == kFloat8_e8m0fnu;
}
bool isReducedFloatingType(ScalarType type) {
  return type == kHalf || type == kBFloat16 || isFloat8Type(type) || type == kFloat4_e2m1fn_x2;
}
bool isFloatingType(ScalarType type) {
  return type == kFloat || type == kDouble || isReducedFloatingType(type);
}
bool isIntegralType(ScalarType type, bool include_bool) {
  return type == kBool ? include_bool : type != ScalarType::Undefined && !isFloatingType(type);
}
std::ostream& operator<<(std::ostream& out, ScalarType type) { return out << toString(type); }

Half::Half(float value) : x(kbench::stand_in::narrow_float<10>(value)) {}
Half::operator float() const {
  const int exponent = x >> 10 & 31;
  const int fraction = x & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? fraction : 1024 + fraction),
                          std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (x & 0x8000) != 0 ? -size : size;
}

BFloat16::BFloat16(float value) : x(kbench::stand_in::narrow_float<7>(value)) {}
BFloat16::operator float() const { return std::bit_cast<float>(std::uint32_t{x} << 16); }

float Scalar::toFloat() const { return to<float>(); }
double Scalar::toDouble() const { return to<double>(); }
int Scalar::toInt() const { return to<int>(); }
std::int64_t Scalar::toLong() const { return to<std::int64_t>(); }
bool Scalar::toBool() const { return to<bool>(); }
std::ostream& operator<<(std::ostream& out, const Scalar& value) {
  return value.isFloatingPoint() ? out << value.toDouble() : out << value.toLong();
}

}  // namespace c10::inline kbench_stand_in
