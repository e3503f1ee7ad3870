#include "alu_references.h"

namespace kbench::emulator::testing::alu::integer {

class VectorIntegers : public OnArch {};

// The instruction wraps what `Function` gives, and saturates it under `clamp`.
template <class Result, class... Sources, class Function>
void add_both(Cases& c, const std::string& name, Function, int archs = kAll) {
  c.add(
      name, [](Sources... from) { return wrapped<Result>(Function{}(from...)).value; }, archs);
  c.add(
      name + " clamp", [](Sources... from) { return clamped<Result>(Function{}(from...)); }, archs);
}

template <class Result, class... Sources, class Function>
void add_carrying(Cases& c, const std::string& name, Function) {
  // The carry is the next bit of the exact result.
  static constexpr auto kCarry = [](i128 exact) { return (exact >> kWidth<Result> & 1) != 0; };
  c.add(name, [](Sources... from) {
    return Flagged<Result>{wrapped<Result>(Function{}(from...)).value, kCarry(Function{}(from...))};
  });
  c.add(name + " clamp", [](Sources... from) {
    return Flagged<Result>{clamped<Result>(Function{}(from...)), kCarry(Function{}(from...))};
  });
}

void add_sums(Cases& c) {
  const auto sum = [](i128 a, i128 b, i128 carry = 0) { return a + b + carry; };
  const auto sub = [](i128 a, i128 b, i128 borrow = 0) { return a - b - borrow; };
  const auto subrev = [](i128 a, i128 b, i128 borrow = 0) { return b - a - borrow; };
  const bool is_rdna = c.has(kRdna);
  const std::string nc = is_rdna ? "_nc" : "";
  add_both<u32, u32, u32>(c, "v_add" + nc + "_u32", sum);
  add_both<i32, i32, i32>(c, "v_add" + nc + "_i32", sum);
  add_both<u16, u16, u16>(c, "v_add" + nc + "_u16", sum);
  add_both<i16, i16, i16>(c, "v_add" + nc + "_i16", sum);
  add_both<u32, u32, u32>(c, "v_sub" + nc + "_u32", sub);
  add_both<i32, i32, i32>(c, "v_sub" + nc + "_i32", sub);
  add_both<u16, u16, u16>(c, "v_sub" + nc + "_u16", sub);
  add_both<i16, i16, i16>(c, "v_sub" + nc + "_i16", sub);
  add_both<u32, u32, u32>(c, "v_subrev" + nc + "_u32", subrev);
  add_both<u16, u16, u16>(c, "v_subrev_u16", subrev, kCdna);
  add_carrying<u32, u32, u32>(c, "v_add_co_u32", sum);
  add_carrying<u32, u32, u32>(c, "v_sub_co_u32", sub);
  add_carrying<u32, u32, u32>(c, "v_subrev_co_u32", subrev);
  add_carrying<u32, u32, u32, bool>(c, is_rdna ? "v_add_co_ci_u32" : "v_addc_co_u32", sum);
  add_carrying<u32, u32, u32, bool>(c, is_rdna ? "v_sub_co_ci_u32" : "v_subb_co_u32", sub);
  add_carrying<u32, u32, u32, bool>(c, is_rdna ? "v_subrev_co_ci_u32" : "v_subbrev_co_u32", subrev);
  c.add("v_add3_u32", [](u32 a, u32 b, u32 d) { return a + b + d; });
  c.add("v_xad_u32", [](u32 a, u32 b, u32 d) { return (a ^ b) + d; });
  c.add("v_add_lshl_u32", [](u32 a, u32 b, u32 n) { return raised(a + b, n); });
  c.add("v_lshl_add_u32", [](u32 a, u32 n, u32 b) { return raised(a, n) + b; });
  c.add("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  c.add("v_mul_lo_u16", [](u16 a, u16 b) { return wrapped<u16>(i128{a} * b).value; });
  if (!c.has(k942 | k950)) return;
  c.add("v_lshl_add_u64 %0, %2, 3, %3", [](u64 a, u64 b) { return a * 8 + b; });
}

template <class T, class Short, class Wide>
void add_products(Cases& c) {
  const std::string type = ending<T>();
  const std::string of24 = type + type.substr(0, 2) + "24";
  const auto mad = [](i128 a, i128 b, i128 d) { return a * b + d; };
  const auto mad24 = [](T a, T b, i128 d = 0) {
    return i128{extracted(a, 0, 24)} * extracted(b, 0, 24) + d;
  };
  add_both<T, T, T>(c, "v_mul" + of24, mad24);
  add_both<T, T, T, T>(c, "v_mad" + of24, mad24);
  add_both<T, Short, Short, T>(c, "v_mad" + type + ending<Short>(), mad);
  add_both<Short, Short, Short, Short>(c, "v_mad" + ending<Short>(), mad);
  add_both<Short, Short, Short, Short>(c, "v_mad_legacy" + ending<Short>(), mad, kCdna);
  add_carrying<Wide, T, T, Wide>(c, "v_mad" + ending<Wide>() + type, mad);
  c.add("v_mul_hi" + type, [](T a, T b) { return static_cast<T>(i128{a} * b >> 32); });
  c.add("v_mul_hi" + of24, [](T a, T b) { return static_cast<T>(decltype(mad24){}(a, b) >> 32); });
}

template <std::size_t Rank, class T>
T ranked(T a, T b, T d) {
  std::array values{a, b, d};
  std::ranges::sort(values);
  return values[Rank];
}

template <class T>
void add_orderings(Cases& c) {
  add_comparisons<T>(c, "v_cmp_", "ne");
  if constexpr (sizeof(T) < 8) {
    c.add("v_min" + ending<T>(), [](T a, T b) { return ranked<0>(a, b, b); });
    c.add("v_max" + ending<T>(), [](T a, T b) { return ranked<2>(a, b, b); });
    c.add("v_min3" + ending<T>(), ranked<0, T>);
    c.add("v_med3" + ending<T>(), ranked<1, T>);
    c.add("v_max3" + ending<T>(), ranked<2, T>);
  }
  if (sizeof(T) != 4 || !c.has(kRdna)) return;
  c.add("v_minmax" + ending<T>(), [](T a, T b, T d) { return std::max(std::min(a, b), d); });
  c.add("v_maxmin" + ending<T>(), [](T a, T b, T d) { return std::min(std::max(a, b), d); });
}

template <class T, class Count>
void add_shifts(Cases& c) {
  using S = std::make_signed_t<T>;
  const std::string bits = "_b" + std::to_string(kWidth<T>);
  c.add("v_lshlrev" + bits, [](Count n, T a) { return raised(a, n); });
  c.add("v_lshrrev" + bits, [](Count n, T a) { return extracted(a, n, 64); });
  c.add("v_ashrrev" + ending<S>(), [](Count n, S a) { return extracted(a, n, 64); });
}

template <class T>
void add_logic(Cases& c) {
  const std::string bits = "_b" + std::to_string(kWidth<T>);
  if (c.has(k950)) {
    c.add("v_bitop3" + bits + " bitop3:0xb4", [](T a, T b, T d) -> T { return a ^ (b & ~d); });
    c.add("v_bitop3" + bits, [](T, T, T) { return T{0}; });
  }
  if (sizeof(T) == 2 && !c.has(kRdna)) return;
  c.add("v_not" + bits + "_e64", [](T a) -> T { return ~a; });
  c.add("v_and" + bits, [](T a, T b) -> T { return a & b; });
  c.add("v_or" + bits, [](T a, T b) -> T { return a | b; });
  c.add("v_xor" + bits, [](T a, T b) -> T { return a ^ b; });
  c.add("v_cndmask" + bits, [](T a, T b, bool vcc) { return vcc ? b : a; });
}

void add_bits(Cases& c) {
  c.add("v_xnor_b32", [](u32 a, u32 b) { return ~a ^ b; });
  c.add("v_or3_b32", [](u32 a, u32 b, u32 d) { return a | b | d; });
  c.add("v_and_or_b32", [](u32 a, u32 b, u32 d) { return (a & b) | d; });
  c.add("v_lshl_or_b32", [](u32 a, u32 n, u32 b) { return raised(a, n) | b; });
  c.add("v_bfe_u32", [](u32 a, u32 at, u32 width) { return extracted(a, at, width % 32); });
  c.add("v_bfe_i32", [](i32 a, u32 at, u32 width) { return extracted(a, at, width % 32); });
  c.add("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return b ^ ((a ^ b) & mask); });
  c.add("v_bfm_b32", ones<u32>);
  c.add("v_bfrev_b32", mirrored<u32>);
  c.add("v_alignbit_b32", [](u32 a, u32 b, u32 by) {
    return from_each_bit<u32>([&](u32 n) { return bit(n + by % 32 < 32 ? b : a, (n + by) % 32); });
  });
  c.add("v_alignbyte_b32", [](u32 a, u32 b, u32 by) {
    return static_cast<u32>(extracted(u64{a} << 32 | b, by % 4 * 8, 32));
  });
  c.add("v_bcnt_u32_b32", [](u32 a, u32 b) { return b + std::popcount(a); });
  c.add("v_ffbl_b32", [](u32 a) { return first(true, a); });
  c.add("v_ffbh_u32", [](u32 a) { return first(true, mirrored(a)); });
  c.add("v_ffbh_i32", [](i32 a) { return first(a >= 0, mirrored(a)); });
  c.add("v_cndmask_b32 %0, -%2, |%3|, VCC",
        [](u32 a, u32 b, bool vcc) { return vcc ? b & 0x7fffffff : a ^ 0x80000000; });
  c.add("v_mov_b32 %0, %2\nv_nop\nv_swap_b32 %0, %1\nv_sub_co_u32 %0, VCC, %1, %0",
        [](u32 a, bool flag) { return wrapped<u32>(i128{a} - flag); });
  if (c.has(kRdna)) c.add("v_xor3_b32", [](u32 a, u32 b, u32 d) { return a ^ b ^ d; });
  if (c.has(k942 | k950)) c.add("v_mov_b64", [](u64 a) { return a; });
  if (c.has(k950)) c.add("v_prng_b32", [](u32 a) { return bit(a, 31) ? a * 2 ^ 197 : a * 2; });
}

i128 sad(u32 a, u32 b, u32 width, bool is_masked = false) {
  i64 sum = 0;
  for (u32 at = 0; at < 32; at += width) {
    const i64 reference = extracted(b, at, width);
    sum += is_masked && reference == 0 ? 0 : std::abs(extracted(a, at, width) - reference);
  }
  return sum;
}

template <bool IsMasked>
u64 quad_sad(u64 a, u32 b, u64 sums) {
  auto parts = std::bit_cast<std::array<u16, 4>>(sums);
  for (u32 n = 0; n < 4; ++n) parts[n] += sad(static_cast<u32>(a >> 8 * n), b, 8, IsMasked);
  return std::bit_cast<u64>(parts);
}

void add_bytes(Cases& c) {
  add_both<u32, u32, u32, u32>(c, "v_sad_u8", [](u32 a, u32 b, u32 d) { return sad(a, b, 8) + d; });
  add_both<u32, u32, u32, u32>(c, "v_sad_u16",
                               [](u32 a, u32 b, u32 d) { return sad(a, b, 16) + d; });
  add_both<u32, u32, u32, u32>(c, "v_sad_u32",
                               [](u32 a, u32 b, u32 d) { return sad(a, b, 32) + d; });
  add_both<u32, u32, u32, u32>(c, "v_msad_u8",
                               [](u32 a, u32 b, u32 d) { return sad(a, b, 8, true) + d; });
  add_both<u32, u32, u32, u32>(c, "v_sad_hi_u8",
                               [](u32 a, u32 b, u32 d) { return sad(a, b, 8) * 65536 + d; });
  c.add("v_qsad_pk_u16_u8", quad_sad<false>);
  c.add("v_mqsad_pk_u16_u8", quad_sad<true>);
  c.add("v_lerp_u8", [](u32 a, u32 b, u32 up) {
    u32 result = 0;
    for (u32 at = 0; at < 32; at += 8) {
      result += (extracted(a, at, 8) + extracted(b, at, 8) + bit(up, at)) / 2 << at;
    }
    return result;
  });
  c.add("v_and_b32 %0, 0x0f0f1f07, %4\nv_perm_b32 %0, %2, %3, %0", [](u32 a, u32 b, u32 chosen) {
    return from_each_bit<u32>([&](u32 n) {
      const u32 selector = extracted(chosen & 0x0f0f1f07, n / 8 * 8, 8);
      if (selector >= 12) return selector > 12;
      return bit(u64{a} << 32 | b, selector < 8 ? selector * 8 + n % 8 : (selector - 7) * 16 - 1);
    });
  });
  if (!c.has(k950)) return;
  c.add("v_ashr_pk_i8_i32", [](i32 a, i32 b, u32 n) -> u16 {
    return (std::clamp(a >> n % 32, -128, 127) & 255) + std::clamp(b >> n % 32, -128, 127) * 256;
  });
  c.add("v_ashr_pk_u8_i32", [](i32 a, i32 b, u32 n) -> u16 {
    return std::clamp(a >> n % 32, 0, 255) + std::clamp(b >> n % 32, 0, 255) * 256;
  });
}

// The result's register starts as 0x5a5a5a5a.
void add_partial_writes(Cases& c) {
  c.add("v_mad_u16 %0, 2, 3, 1", [](u32) { return 0x5a5a0007; });
  c.add("v_max3_u16 %0, 2, %2, 1 op_sel:[0,1,0,1]",
        [](u32 a) { return std::max(a / 65536, 2U) * 65536 + 0x5a5a; });
  if (c.has(kCdna)) {
    c.add("v_max_u16 %0, 2, 3", [](u32) { return 3; });
    c.add("v_mad_legacy_u16 %0, 2, 3, 1", [](u32) { return 7; });
    c.add("v_cmpx_lt_u32 vcc, %2, %3\nv_mov_b32 %0, 1\ns_mov_b64 exec, -1", [](u32 a, u32 b) {
      return Flagged<u32>{a < b ? 1U : 0x5a5a5a5a, a < b};
    });
    c.add("v_cmp_t_i32", [](i32, i32) { return true; });
    c.add("v_cmp_f_u64", [](u64, u64) { return false; });
  } else {
    c.add("v_max_u16 %0, 2, 3", [](u32) { return 0x5a5a0003; });
    c.add("v_cmpx_lt_u32 %2, %3\nv_mov_b32 %0, 1\ns_mov_b32 exec_lo, -1",
          [](u32 a, u32 b) { return a < b ? 1 : 0x5a5a5a5a; });
  }
}

TEST_P(VectorIntegers, ComputeWhatTheInstructionSetSays) {
  Cases cases(GetParam(), Cases::Unit::vector);
  add_sums(cases);
  add_products<u32, u16, u64>(cases);
  add_products<i32, i16, i64>(cases);
  add_orderings<u16>(cases);
  add_orderings<i16>(cases);
  add_orderings<u32>(cases);
  add_orderings<i32>(cases);
  add_orderings<u64>(cases);
  add_orderings<i64>(cases);
  add_shifts<u16, u16>(cases);
  add_shifts<u32, u32>(cases);
  add_shifts<u64, u32>(cases);
  add_logic<u16>(cases);
  add_logic<u32>(cases);
  add_bits(cases);
  add_bytes(cases);
  add_partial_writes(cases);
  cases.check();
}

class WideIntegers : public OnArch {};

TEST_P(WideIntegers, ReachAccumulationRegistersAndSumFourDistances) {
  Rig rig(GetParam(), R"(
    using Four = unsigned __attribute__((ext_vector_type(4)));
    extern "C" __global__ void k(Four* sums, unsigned long long bytes, unsigned reference) {
      asm("v_accvgpr_write_b32 a1, %0\nv_accvgpr_mov_b32 a2, a1\nv_mov_b32 %0, 0\n"
          "v_accvgpr_read_b32 %0, a2" : "+v"(reference) : : "a1", "a2");
      *sums = __builtin_amdgcn_mqsad_u32_u8(bytes, reference, *sums);
    })");
  std::vector<u32> sums{100, 200, 300, 0x10000};
  rig.run("k", 1, 1, sums, u64{0x0807060504030201}, 0x0a000001U);
  // Only the reference's first and last bytes count.
  EXPECT_THAT(sums, ::testing::ElementsAre(100 + 0 + 6, 200 + 1 + 5, 300 + 2 + 4, 0x10000 + 3 + 3));
}

INSTANTIATE_TEST_SUITE_P(Amd, VectorIntegers, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, VectorIntegers, ::testing::Values("gfx950"), arch_name);
INSTANTIATE_TEST_SUITE_P(Amd, WideIntegers, ::testing::Values("gfx942"), arch_name);

}  // namespace kbench::emulator::testing::alu::integer
