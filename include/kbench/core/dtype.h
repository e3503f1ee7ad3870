#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kbench {

// clang-format off
enum class DType {
  fp32, fp16, bf16, fp64,
  int8, int16, int32, int64, uint8, uint16, uint32, uint64, boolean,
  fp8_e4m3, fp8_e5m2, fp8_e4m3_fnuz, fp8_e5m2_fnuz, e8m0, fp4x2
};
// clang-format on

// Three elements, as bits, that fill what a kernel has not written. The NaN has a payload that no
// arithmetic makes, which tells "never written" from "computed NaN".
struct JunkValues {
  std::uint64_t nan;
  std::uint64_t large;
  std::uint64_t small;
};

// A row of the one table of element types.
struct DTypeInfo {
  // A tiny float has a byte or less. Nothing computes in one, so it is not `floating`.
  enum class Kind { floating, signed_integer, unsigned_integer, boolean, tiny_float };

  DType type;
  Kind kind;
  std::size_t size;
  std::string_view name;              // As configs and results spell it: "fp32".
  std::string_view torch_name;        // What follows "torch.": "float32".
  std::string_view cpp_name;          // As a kernel spells it: "float", "__half", "long long".
  std::string_view config_spellings;  // These two lists have a space around each word.
  std::string_view cpp_spellings;

  // The rest is of floats alone.
  int fraction_bits = 0;
  double largest = 0;  // That an init may ask for.
  double rtol = 0;     // The default tolerance.
  JunkValues junk{};
  int lowest_exponent = 0;  // Of a tiny float's normal numbers.
};

// In the order of the enum.
std::span<const DTypeInfo> all_dtypes();

inline const DTypeInfo& info_of(DType type) { return all_dtypes()[static_cast<std::size_t>(type)]; }
inline std::size_t size_of(DType type) { return info_of(type).size; }
inline std::string_view to_string(DType type) { return info_of(type).name; }
inline std::string_view cpp_name(DType type) { return info_of(type).cpp_name; }
inline bool is_floating(DType type) { return info_of(type).kind == DTypeInfo::Kind::floating; }
inline bool is_tiny_float(DType type) { return info_of(type).kind == DTypeInfo::Kind::tiny_float; }
inline bool is_signed_integer(DType type) {
  return info_of(type).kind == DTypeInfo::Kind::signed_integer;
}

// The value of the element whose bytes are the low end of `bits`. Of fp4x2, the first of the two.
double decode_element(DType type, std::uint64_t bits);
// The nearest element of a floating-point type, ties to even. Nothing if it overflows.
std::optional<std::uint64_t> encode_floating(DType type, double value);

// Takes the usual spellings in any letter case: "FP16", "float16", "half", "torch.float16".
std::optional<DType> parse_dtype(std::string_view text);
// Takes a C++ scalar type with single spaces: "unsigned long", "std::size_t", "hip_bfloat16".
std::optional<DType> parse_cpp_type(std::string_view text);

}  // namespace kbench
