#pragma once

#include <c10/util/Exception.h>
#include <c10/util/Float8_e4m3fn.h>
#include <c10/util/Half.h>

#include <string_view>

// An element's C++ type, its name and number as a ScalarType, and its name in Python.
#define KBENCH_NUMBER_TYPES(ROW)                                    \
  ROW(std::uint8_t, Byte, 0, "uint8")                               \
  ROW(std::int8_t, Char, 1, "int8")                                 \
  ROW(std::int16_t, Short, 2, "int16")                              \
  ROW(std::int32_t, Int, 3, "int32")                                \
  ROW(std::int64_t, Long, 4, "int64")                               \
  ROW(c10::Half, Half, 5, "float16")                                \
  ROW(float, Float, 6, "float32")                                   \
  ROW(double, Double, 7, "float64")                                 \
  ROW(bool, Bool, 11, "bool")                                       \
  ROW(c10::BFloat16, BFloat16, 15, "bfloat16")                      \
  ROW(std::uint16_t, UInt16, 27, "uint16")                          \
  ROW(std::uint32_t, UInt32, 28, "uint32")                          \
  ROW(std::uint64_t, UInt64, 29, "uint64")                          \
  ROW(c10::Float8_e5m2, Float8_e5m2, 23, "float8_e5m2")             \
  ROW(c10::Float8_e4m3fn, Float8_e4m3fn, 24, "float8_e4m3fn")       \
  ROW(c10::Float8_e5m2fnuz, Float8_e5m2fnuz, 25, "float8_e5m2fnuz") \
  ROW(c10::Float8_e4m3fnuz, Float8_e4m3fnuz, 26, "float8_e4m3fnuz") \
  ROW(c10::Float8_e8m0fnu, Float8_e8m0fnu, 44, "float8_e8m0fnu")
// An element of the last holds two numbers.
#define KBENCH_ELEMENT_TYPES(ROW) \
  KBENCH_NUMBER_TYPES(ROW)        \
  ROW(c10::Float4_e2m1fn_x2, Float4_e2m1fn_x2, 45, "float4_e2m1fn_x2")

namespace c10 {
inline namespace kbench_stand_in {

// NOLINTBEGIN(bugprone-macro-parentheses)
enum class ScalarType : std::int8_t {
#define KBENCH_ROW(Type, Name, number, python) Name = number,
  KBENCH_ELEMENT_TYPES(KBENCH_ROW)
#undef KBENCH_ROW
      Undefined = 46
};

template <class T>
struct CppTypeToScalarType;
template <ScalarType>
struct ScalarTypeToCPPType;

#define KBENCH_ROW(Type, Name, number, python)                                                \
  constexpr ScalarType k##Name = ScalarType::Name;                                            \
  template <>                                                                                 \
  struct CppTypeToScalarType<Type> : std::integral_constant<ScalarType, ScalarType::Name> {}; \
  template <>                                                                                 \
  struct ScalarTypeToCPPType<ScalarType::Name> {                                              \
    using type = Type;                                                                        \
  };
KBENCH_ELEMENT_TYPES(KBENCH_ROW)
#undef KBENCH_ROW
// NOLINTEND(bugprone-macro-parentheses)

const char* toString(ScalarType type);
std::size_t elementSize(ScalarType type);
bool isFloatingType(ScalarType type);
bool isFloat8Type(ScalarType type);
bool isReducedFloatingType(ScalarType type);
bool isIntegralType(ScalarType type, bool include_bool);
std::ostream& operator<<(std::ostream& out, ScalarType type);

}  // namespace kbench_stand_in
}  // namespace c10

namespace kbench::stand_in {

template <class T, class = void>
inline constexpr bool kIsElement = false;
template <class T>
inline constexpr bool kIsElement<T, std::void_t<decltype(sizeof(c10::CppTypeToScalarType<T>))>> =
    true;

}  // namespace kbench::stand_in

namespace caffe2 {
inline namespace kbench_stand_in {

// What dtype() gives. It does not turn into a ScalarType by itself.
class TypeMeta {
 public:
  TypeMeta() = default;
  static TypeMeta fromScalarType(c10::ScalarType type) { return TypeMeta(type); }
  template <class T>
  static TypeMeta Make() {
    return TypeMeta(c10::CppTypeToScalarType<T>::value);
  }
  template <class T>
  bool Match() const {
    return type_ == c10::CppTypeToScalarType<T>::value;
  }
  c10::ScalarType toScalarType() const { return type_; }
  std::size_t itemsize() const { return c10::elementSize(type_); }
  std::string_view name() const;

  friend bool operator==(TypeMeta left, TypeMeta right) { return left.type_ == right.type_; }
  friend bool operator!=(TypeMeta left, TypeMeta right) { return left.type_ != right.type_; }
  friend bool operator==(TypeMeta left, c10::ScalarType right) { return left.type_ == right; }
  friend bool operator!=(TypeMeta left, c10::ScalarType right) { return left.type_ != right; }
  friend bool operator==(c10::ScalarType left, TypeMeta right) { return left == right.type_; }
  friend bool operator!=(c10::ScalarType left, TypeMeta right) { return left != right.type_; }
  friend std::ostream& operator<<(std::ostream& out, TypeMeta type) { return out << type.name(); }

 private:
  explicit TypeMeta(c10::ScalarType type) : type_(type) {}

  c10::ScalarType type_ = c10::ScalarType::Undefined;
};

}  // namespace kbench_stand_in
}  // namespace caffe2

namespace c10 {
inline namespace kbench_stand_in {

inline ScalarType typeMetaToScalarType(caffe2::TypeMeta type) { return type.toScalarType(); }
inline caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType type) {
  return caffe2::TypeMeta::fromScalarType(type);
}

}  // namespace kbench_stand_in
}  // namespace c10
