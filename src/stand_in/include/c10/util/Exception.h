#pragma once

#include <c10/macros/Macros.h>

#include <exception>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

namespace std {
template <class... Parameters>
ostream& operator<<(ostream& out, const vector<Parameters...>& items) {
  for (size_t i = 0; i < items.size(); ++i) out << (i == 0 ? "" : " ") << items[i];
  return out;
}
}  // namespace std

namespace kbench::stand_in {

template <class T>
void print_part(std::ostream& out, const T& part) {
  out << part;
}
template <class T>
void print_part(std::ostream& out, const std::optional<T>& part) {
  part ? print_part(out, *part) : print_part(out, "std::nullopt");
}

}  // namespace kbench::stand_in

namespace c10 {
inline namespace kbench_stand_in {

class Error : public std::exception {
 public:
  explicit Error(std::string message);
  ~Error() override;

  const std::string& msg() const { return message_; }
  const char* what() const noexcept override;
  const char* what_without_backtrace() const noexcept { return what(); }

 private:
  std::string message_;
};

template <class... Parts>
std::string str(const Parts&... parts) {
  std::ostringstream out;
  (::kbench::stand_in::print_part(out, parts), ...);
  return out.str();
}

}  // namespace kbench_stand_in
}  // namespace c10

namespace kbench::stand_in {

// The first two spare most checks a template.
[[noreturn]] void fail_check(const char* condition);
[[noreturn]] void fail_check(const char* condition, const char* message);
template <class... Parts>
[[noreturn]] void fail_check(const char* condition, const Parts&... parts) {
  fail_check(condition, c10::str(parts...).c_str());
}

// What TORCH_CHECK_EQ gives, so that more can be streamed into it.
class FailedComparison {
 public:
  explicit FailedComparison(const std::string& message);
  std::ostream& stream() { return message_; }

 private:
  std::ostringstream message_;
};
[[noreturn]] void fail_comparison(const std::ostream& message);
struct ComparisonEnd {
  void operator&(const std::ostream& message) const { fail_comparison(message); }
};

}  // namespace kbench::stand_in

// A statement that needs no semicolon, as PyTorch's is.
#define TORCH_CHECK(condition, ...)                                        \
  if (!(condition)) {                                                      \
    ::kbench::stand_in::fail_check(#condition __VA_OPT__(, ) __VA_ARGS__); \
  }
#define TORCH_CHECK_INDEX(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_VALUE(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_TYPE(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_NOT_IMPLEMENTED(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...) TORCH_CHECK(__VA_ARGS__)
#define AT_ASSERT(...)       \
  do {                       \
    TORCH_CHECK(__VA_ARGS__) \
  } while (false)
#define AT_ASSERTM(...) AT_ASSERT(__VA_ARGS__)
#define AT_ERROR(...) AT_ASSERT(false, __VA_ARGS__)
#define C10_THROW_ERROR(type, message) throw ::c10::Error(message)
#define TORCH_WARN(...) static_cast<void>(::c10::str(__VA_ARGS__));
#define TORCH_WARN_ONCE(...) TORCH_WARN(__VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): callers stream a message onto its open end.
#define TORCH_CHECK_OP(left, right, op)                                                        \
  ((left)op(right)) ? static_cast<void>(0)                                                     \
                    : ::kbench::stand_in::ComparisonEnd() &                                    \
                          ::kbench::stand_in::FailedComparison(                                \
                              ::c10::str("Check failed: " #left " " #op " " #right " (", left, \
                                         " vs. ", right, "). "))                               \
                              .stream()
// NOLINTEND(bugprone-macro-parentheses)
#define TORCH_CHECK_EQ(left, right) TORCH_CHECK_OP(left, right, ==)
#define TORCH_CHECK_NE(left, right) TORCH_CHECK_OP(left, right, !=)
#define TORCH_CHECK_LE(left, right) TORCH_CHECK_OP(left, right, <=)
#define TORCH_CHECK_LT(left, right) TORCH_CHECK_OP(left, right, <)
#define TORCH_CHECK_GE(left, right) TORCH_CHECK_OP(left, right, >=)
#define TORCH_CHECK_GT(left, right) TORCH_CHECK_OP(left, right, >)
