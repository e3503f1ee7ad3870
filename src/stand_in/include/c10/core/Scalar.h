#pragma once

#include <c10/core/ScalarType.h>

namespace c10 {
inline namespace kbench_stand_in {

class Scalar {
 public:
  Scalar() = default;
  Scalar(double value) : type_(kDouble), real_(value) {}
  Scalar(Half value) : Scalar(static_cast<double>(value)) {}
  Scalar(BFloat16 value) : Scalar(static_cast<double>(value)) {}
  template <class Float8, class = decltype(Float8::kFormat)>
  Scalar(Float8 value) : Scalar(static_cast<double>(value)) {}
  Scalar(long long value) : whole_(value) {}
  Scalar(int value) : whole_(value) {}
  Scalar(long value) : whole_(value) {}
  Scalar(unsigned value) : whole_(value) {}
  Scalar(unsigned long value) : whole_(static_cast<std::int64_t>(value)) {}
  // A template, so that no pointer becomes a boolean.
  template <class T, std::enable_if_t<std::is_same_v<T, bool>, int> = 0>
  Scalar(T value) : type_(kBool), whole_(value) {}

  ScalarType type() const { return type_; }
  bool isFloatingPoint() const { return type_ == kDouble; }
  bool isBoolean() const { return type_ == kBool; }
  bool isIntegral(bool include_bool) const { return isIntegralType(type_, include_bool); }
  Scalar operator-() const { return isFloatingPoint() ? Scalar(-real_) : Scalar(-whole_); }

  template <class T, std::enable_if_t<::kbench::stand_in::kIsElement<T>, int> = 0>
  T to() const {
    return isFloatingPoint() ? static_cast<T>(real_) : static_cast<T>(whole_);
  }
  float toFloat() const;
  double toDouble() const;
  int toInt() const;
  std::int64_t toLong() const;
  bool toBool() const;

 private:
  ScalarType type_ = kLong;
  std::int64_t whole_ = 0;
  double real_ = 0;
};

std::ostream& operator<<(std::ostream& out, const Scalar& value);

}  // namespace kbench_stand_in
}  // namespace c10
