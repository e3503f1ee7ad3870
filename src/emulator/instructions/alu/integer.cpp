// The vector unit's integer arithmetic.
#include "bits.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::integer {

// `Exact` has no overflow. Its result wraps around, or saturates under `clamp`.
template <class Result, class... Sources, class Exact>
void add_exact(Table& table, std::string_view names, Exact, int quirks = 0) {
  add_clamped(table, names,
              formula_of([](Sources... from) { return static_cast<Result>(Exact{}(from...)); }),
              formula_of([](Sources... from) { return saturated<Result>(Exact{}(from...)); }),
              quirks);
}

template <class... Sources, class Exact>
void add_carrying(Table& table, std::string_view names, Exact) {
  const auto wrapping = [](Sources... from) {
    const i64 exact = Exact{}(from...);
    return Carried<u32>{static_cast<u32>(exact), static_cast<u32>(exact >> 32) != 0};
  };
  const auto clamping = [](Sources... from) {
    const i64 exact = Exact{}(from...);
    return Carried<u32>{saturated<u32>(exact), exact >> 32 != 0};
  };
  add_clamped(table, names, wide_formula_of(wrapping), formula_of(clamping));
}

constexpr auto kSum = [](i64 a, i64 b, i64 carry = 0) { return a + b + carry; };
constexpr auto kDifference = [](i64 a, i64 b, i64 borrow = 0) { return a - b - borrow; };
constexpr auto kReversed = [](i64 a, i64 b, i64 borrow = 0) { return b - a - borrow; };

void add_sums(Table& table) {
  add_exact<u32, u32, u32>(table, "v_add_u32 v_add_nc_u32", kSum);
  add_exact<u32, u32, u32>(table, "v_sub_u32 v_sub_nc_u32", kDifference);
  add_exact<u32, u32, u32>(table, "v_subrev_u32 v_subrev_nc_u32", kReversed);
  add_exact<i32, i32, i32>(table, "v_add_i32 v_add_nc_i32", kSum);
  add_exact<i32, i32, i32>(table, "v_sub_i32 v_sub_nc_i32", kDifference);
  add_exact<u16, u16, u16>(table, "v_add_u16 v_add_nc_u16", kSum);
  add_exact<u16, u16, u16>(table, "v_sub_u16 v_sub_nc_u16", kDifference);
  add_exact<u16, u16, u16>(table, "v_subrev_u16", kReversed);
  add_exact<i16, i16, i16>(table, "v_add_i16 v_add_nc_i16", kSum, kKeepsHigh);
  add_exact<i16, i16, i16>(table, "v_sub_i16 v_sub_nc_i16", kDifference, kKeepsHigh);

  add_carrying<u32, u32>(table, "v_add_co_u32", kSum);
  add_carrying<u32, u32>(table, "v_sub_co_u32", kDifference);
  add_carrying<u32, u32>(table, "v_subrev_co_u32", kReversed);
  add_carrying<u32, u32, bool>(table, "v_addc_co_u32 v_add_co_ci_u32", kSum);
  add_carrying<u32, u32, bool>(table, "v_subb_co_u32 v_sub_co_ci_u32", kDifference);
  add_carrying<u32, u32, bool>(table, "v_subbrev_co_u32 v_subrev_co_ci_u32", kReversed);

  add(table, "v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  add(table, "v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  add(table, "v_add_lshl_u32",
      wide_formula_of([](u32 a, u32 b, u32 count) { return shifted_left(a + b, count); }));
  add(table, "v_lshl_add_u32",
      wide_formula_of([](u32 a, u32 count, u32 c) { return shifted_left(a, count) + c; }));
  add(table, "v_lshl_add_u64",
      wide_formula_of([](u64 a, u32 count, u64 c) { return (a << count % 8) + c; }));
}

template <class Type>
Type low24(Type value) {
  return field_of(value, 0, 24);
}

template <class Type>
void add_products_of(Table& table) {
  const std::string kind = std::is_signed_v<Type> ? "i" : "u";
  using Short = std::conditional_t<std::is_signed_v<Type>, i16, u16>;
  const auto mad = [](i64 a, i64 b, i64 c) { return a * b + c; };
  const auto mad24 = [](Type a, Type b, i64 c = 0) { return i64{low24(a)} * low24(b) + c; };
  const std::string of24 = "_" + kind + "24";

  add_exact<Type, Type, Type>(table, typed<Type>("v_mul") + of24, mad24);
  add_exact<Type, Type, Type, Type>(table, typed<Type>("v_mad") + of24, mad24);
  add_exact<Type, Short, Short, Type>(table, typed<Short>(typed<Type>("v_mad")), mad);
  add_exact<Short, Short, Short, Short>(table, typed<Short>("v_mad"), mad, kKeepsHigh);
  add_exact<Short, Short, Short, Short>(table, typed<Short>("v_mad_legacy"), mad);
  add(table, typed<Type>("v_mul_hi"), [](Type a, Type b) { return high_product(a, b); });
  add(table, typed<Type>("v_mul_hi") + of24,
      [](Type a, Type b) { return high_product(low24(a), low24(b)); });
}

// The carry is bit 64 of the exact sum.
Carried<u64> wide_mad(u32 a, u32 b, u64 c) {
  const u64 sum = u64{a} * b + c;
  return {sum, sum < c};
}

Carried<i64> wide_mad(i32 a, i32 b, i64 c) {
  const i64 product = i64{a} * b;
  const auto sum = static_cast<i64>(static_cast<u64>(product) + static_cast<u64>(c));
  return {sum, ((product & c) | ((product ^ c) & sum)) < 0};
}

template <class Type, class Wide>
void add_wide_mad(Table& table) {
  const auto clamping = [](Type a, Type b, Wide c) {
    const auto [sum, carry] = wide_mad(a, b, c);
    using Limits = std::numeric_limits<Wide>;
    const bool is_negative = Limits::is_signed && sum >> 63 != 0;
    const Wide limit = Limits::is_signed && carry ? Limits::min() : Limits::max();
    return Carried<Wide>{carry == is_negative ? sum : limit, carry};
  };
  add_clamped(table, typed<Type>(typed<Wide>("v_mad v_mad_co")),
              wide_formula_of([](Type a, Type b, Wide c) { return wide_mad(a, b, c); }),
              formula_of(clamping));
}

void add_products(Table& table) {
  add(table, "v_mul_lo_u16", [](u16 a, u16 b) { return static_cast<u16>(u32{a} * b); });
  add(table, "v_mul_lo_u32", wide_formula_of([](u32 a, u32 b) { return a * b; }));
  add_products_of<u32>(table);
  add_products_of<i32>(table);
  add_wide_mad<u32, u64>(table);
  add_wide_mad<i32, i64>(table);
}

template <class Type>
void add_orderings(Table& table) {
  using std::max;
  using std::min;
  add(table, typed<Type>("v_min"), [](Type a, Type b) { return min(a, b); });
  add(table, typed<Type>("v_max"), [](Type a, Type b) { return max(a, b); });
  const auto add_of_three = [&](std::string_view name, auto row) {
    add(table, typed<Type>(name), row, kKeepsHigh);
  };
  add_of_three("v_min3", [](Type a, Type b, Type c) { return min(min(a, b), c); });
  add_of_three("v_max3", [](Type a, Type b, Type c) { return max(max(a, b), c); });
  add_of_three("v_med3", [](Type a, Type b, Type c) { return max(min(a, b), min(max(a, b), c)); });
  if constexpr (sizeof(Type) == 4) {
    add_of_three("v_minmax", [](Type a, Type b, Type c) { return max(min(a, b), c); });
    add_of_three("v_maxmin", [](Type a, Type b, Type c) { return min(max(a, b), c); });
  }
}

}  // namespace kbench::emulator::alu::integer

void kbench::emulator::add_integer(Table& table) {
  alu::integer::add_sums(table);
  alu::integer::add_products(table);
  alu::integer::add_orderings<u16>(table);
  alu::integer::add_orderings<i16>(table);
  alu::integer::add_orderings<u32>(table);
  alu::integer::add_orderings<i32>(table);
  alu::add_bitwise(table);
  alu::add_bytewise(table);
}
