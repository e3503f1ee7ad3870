#pragma once

#include <c10/core/ScalarType.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define AT_DISPATCH_CASE(element, ...)                                                    \
  case element: {                                                                         \
    using scalar_t [[maybe_unused]] = typename ::c10::ScalarTypeToCPPType<element>::type; \
    return __VA_ARGS__();                                                                 \
  }

#define AT_DISPATCH_SWITCH(type, name, ...)                                      \
  [&] {                                                                          \
    const ::c10::ScalarType kbench_dispatched = type;                            \
    constexpr const char* kbench_dispatcher = name;                              \
    switch (kbench_dispatched) {                                                 \
      __VA_ARGS__                                                                \
      default:                                                                   \
        ::kbench::stand_in::fail_dispatch(kbench_dispatcher, kbench_dispatched); \
    }                                                                            \
  }()
// NOLINTEND(bugprone-macro-parentheses)

namespace kbench::stand_in {
[[noreturn]] void fail_dispatch(const char* name, c10::ScalarType type);
}

// clang-format off
#define AT_DISPATCH_CASE_FLOATING_TYPES(...) \
  AT_DISPATCH_CASE(::c10::kDouble, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...) \
  AT_DISPATCH_CASE(::c10::kHalf, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) \
  AT_DISPATCH_CASE(::c10::kByte, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kChar, __VA_ARGS__) \
  AT_DISPATCH_CASE(::c10::kInt, __VA_ARGS__) AT_DISPATCH_CASE(::c10::kLong, __VA_ARGS__) \
  AT_DISPATCH_CASE(::c10::kShort, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...) \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)

#define KBENCH_DISPATCH(CASES, type, name, ...) AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__))
#define KBENCH_DISPATCH_AND(CASES, a, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define KBENCH_DISPATCH_AND2(CASES, a, b, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__) \
                     AT_DISPATCH_CASE(b, __VA_ARGS__))
#define KBENCH_DISPATCH_AND3(CASES, a, b, c, type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, CASES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__) \
                     AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__))

#define AT_DISPATCH_FLOATING_TYPES(...) KBENCH_DISPATCH(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...) \
  KBENCH_DISPATCH_AND(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...) \
  KBENCH_DISPATCH_AND2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...) \
  KBENCH_DISPATCH_AND3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...) \
  AT_DISPATCH_FLOATING_TYPES_AND(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...) \
  KBENCH_DISPATCH(AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) KBENCH_DISPATCH(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...) \
  KBENCH_DISPATCH_AND(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) KBENCH_DISPATCH(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...) KBENCH_DISPATCH_AND(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...) KBENCH_DISPATCH_AND2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...) KBENCH_DISPATCH_AND3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)

#define AT_DISPATCH_INDEX_TYPES(type, name, ...) \
  AT_DISPATCH_SWITCH(type, name, \
    case ::c10::kInt: { using index_t [[maybe_unused]] = ::std::int32_t; return __VA_ARGS__(); } \
    case ::c10::kLong: { using index_t [[maybe_unused]] = ::std::int64_t; return __VA_ARGS__(); })
// clang-format on
