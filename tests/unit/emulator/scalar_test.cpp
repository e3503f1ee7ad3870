#include "alu_references.h"

namespace kbench::emulator::testing::alu::scalar {

class ScalarUnit : public OnArch {};

template <class Type>
Flagged<Type> nonzero(Type value) {
  return {value, value != 0};
}

void add_arithmetic(Cases& c) {
  c.add("s_add_u32", [](u32 a, u32 b) { return wrapped<u32>(i128{a} + b); });
  c.add("s_sub_u32", [](u32 a, u32 b) { return wrapped<u32>(i128{a} - b); });
  c.add("s_add_i32", [](i32 a, i32 b) { return wrapped<i32>(i128{a} + b); });
  c.add("s_sub_i32", [](i32 a, i32 b) { return wrapped<i32>(i128{a} - b); });
  c.add("s_addc_u32", [](u32 a, u32 b, bool scc) { return wrapped<u32>(i128{a} + b + scc); });
  c.add("s_subb_u32", [](u32 a, u32 b, bool scc) { return wrapped<u32>(i128{a} - b - scc); });
  c.add("s_lshl1_add_u32", [](u32 a, u32 b) { return wrapped<u32>(i128{a} * 2 + b); });
  c.add("s_lshl4_add_u32", [](u32 a, u32 b) { return wrapped<u32>(i128{a} * 16 + b); });
  c.add("s_mul_i32", [](i32 a, i32 b) { return wrapped<i32>(i128{a} * b).value; });
  c.add("s_mul_hi_i32", [](i32 a, i32 b) { return static_cast<i32>(i128{a} * b >> 32); });
  c.add("s_mul_hi_u32", [](u32 a, u32 b) { return static_cast<u32>(i128{a} * b >> 32); });
  c.add("s_abs_i32", [](i32 a) { return nonzero(static_cast<u32>(std::abs(i64{a}))); });
  c.add("s_absdiff_i32", [](i32 a, i32 b) {
    return nonzero(static_cast<u32>(std::abs(i64{wrapped<i32>(i128{a} - b).value})));
  });
  c.add("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{a < b ? a : b, a < b}; });
  c.add("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{a < b ? a : b, a < b}; });
  c.add("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{a < b ? b : a, a >= b}; });
  c.add("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{a < b ? b : a, a >= b}; });
  c.add("s_cmp_eq_u64", [](u64 a, u64 b) { return a == b; });
  c.add("s_cmp_lg_u64", [](u64 a, u64 b) { return a != b; });
  add_comparisons<u32>(c, "s_cmp_", "lg");
  add_comparisons<i32>(c, "s_cmp_", "lg");
  if (!c.has(k1201)) return;
  c.add("s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  c.add("s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  c.add("s_mul_u64", [](u64 a, u64 b) { return a * b; });
}

void add_short_constants(Cases& c) {
  const std::string copy = "s_mov_b32 %0, %2\n";
  c.add("s_movk_i32 %0, 0x8001", [](u32) { return -32767; });
  c.add(copy + "s_cmovk_i32 %0, 0xfffe", [](i32 a, bool scc) { return scc ? -2 : a; });
  c.add(copy + "s_addk_i32 %0, 0xfffe", [](i32 a) { return wrapped<i32>(i128{a} - 2); });
  c.add(copy + "s_mulk_i32 %0, 0xfffd", [](u32 a) { return -a - a - a; });
  if (c.has(k1201)) return;
  c.add("s_cmpk_lt_i32 %2, 0x8000", [](i32 a) { return a < -32768; });
  c.add("s_cmpk_le_u32 %2, 0x8000", [](u32 a) { return a <= 32768; });
}

template <class T>
void add_logic(Cases& c, const std::string& bits) {
  c.add("s_mov" + bits, [](T a) { return a; });
  c.add("s_mov" + bits + " %0, %2\ns_cmov" + bits + " %0, %3",
        [](T a, T b, bool scc) { return scc ? b : a; });
  c.add("s_cselect" + bits, [](T a, T b, bool scc) { return scc ? a : b; });
  c.add("s_not" + bits, [](T a) { return nonzero(~a); });
  const bool is_mask = c.has(kRdna) == (sizeof(T) == 4);
  const std::string exec = c.has(kRdna) ? "exec_lo" : "exec";
  // The old EXEC must come back for the kernel to store anything.
  const auto add_exec = [&](const std::string& name, Flagged<T> (*reference)(T, T)) {
    if (!is_mask) return;
    const std::string move = "\ns_mov" + bits + " ";
    c.add(move + exec + ", %3\n" + name + "_saveexec" + bits + " VCC, %2" + move + "%0, " + exec +
              move + exec + ", 1",
          reference);
  };
  const auto add = [&](const std::string& name, Flagged<T> (*reference)(T, T)) {
    c.add(name + bits, reference);
    add_exec(name, reference);
  };
  add("s_and", [](T a, T b) { return nonzero(a & b); });
  add("s_or", [](T a, T b) { return nonzero(a | b); });
  add("s_xor", [](T a, T b) { return nonzero(a ^ b); });
  add("s_nand", [](T a, T b) { return nonzero(~(a & b)); });
  add("s_nor", [](T a, T b) { return nonzero(~(a | b)); });
  add("s_xnor", [](T a, T b) { return nonzero(~(a ^ b)); });
  add("s_andn2", [](T a, T b) { return nonzero(a & ~b); });
  add("s_orn2", [](T a, T b) { return nonzero(a | ~b); });
  add_exec("s_andn1", [](T a, T b) { return nonzero(~a & b); });
  add_exec("s_orn1", [](T a, T b) { return nonzero(~a | b); });
  if (!is_mask) return;
  const auto between = [&](const std::string& name) {
    return "s_mov" + bits + " " + exec + ", %3\n" + name + bits + " %0, %2\ns_mov" + bits + " " +
           exec + ", 1";
  };
  c.add(between("s_and_saveexec"), [](T a, T b) { return Flagged<T>{b, (a & b) != 0}; });
  c.add(between("s_andn1_wrexec"), [](T a, T b) { return nonzero(~a & b); });
  c.add(between("s_andn2_wrexec"), [](T a, T b) { return nonzero(a & ~b); });
}

template <class T>
void add_bits(Cases& c) {
  using S = std::make_signed_t<T>;
  const std::string bits = "_b" + std::to_string(kWidth<T>);
  add_logic<T>(c, bits);
  c.add("s_lshl" + bits, [](T a, u32 n) { return nonzero(raised(a, n)); });
  c.add("s_lshr" + bits, [](T a, u32 n) { return nonzero(extracted(a, n, 64)); });
  c.add("s_ashr" + ending<S>(), [](S a, u32 n) { return nonzero(extracted(a, n, 64)); });
  c.add("s_bfe" + ending<T>(),
        [](T a, u32 n) { return nonzero(extracted(a, n, n / 65536 % 128)); });
  c.add("s_bfe" + ending<S>(),
        [](S a, u32 n) { return nonzero(extracted(a, n, n / 65536 % 128)); });
  c.add("s_bfm" + bits, ones<T>);
  c.add("s_brev" + bits, mirrored<T>);
  c.add("s_wqm" + bits, [](T a) {
    return nonzero(from_each_bit<T>([&](u32 n) { return extracted(a, n / 4 * 4, 4) != 0; }));
  });
  c.add("s_quadmask" + bits, [](T a) {
    return nonzero(
        from_each_bit<T>([&](u32 n) { return n * 4 < kWidth<T> && extracted(a, n * 4, 4) != 0; }));
  });
  const std::string update = "s_mov" + bits + " %0, %2\ns_bitset";
  c.add(update + "0" + bits + " %0, %3", [](T a, u32 n) { return a & ~raised(T{1}, n); });
  c.add(update + "1" + bits + " %0, %3", [](T a, u32 n) { return a | raised(T{1}, n); });
  c.add("s_bitcmp0" + bits, [](T a, u32 n) { return !bit(a, n % kWidth<T>); });
  c.add("s_bitcmp1" + bits, [](T a, u32 n) { return bit(a, n % kWidth<T>); });
  c.add("s_bcnt0_i32" + bits, [](T a) { return nonzero(kWidth<T> - std::popcount(a)); });
  c.add("s_bcnt1_i32" + bits, [](T a) { return nonzero(std::popcount(a)); });
  c.add(
      "s_ff0_i32" + bits, [](T a) { return first(false, a); }, kCdna);
  c.add("s_ff1_i32" + bits, [](T a) { return first(true, a); });
  c.add("s_flbit_i32" + bits, [](T a) { return first(true, mirrored(a)); });
  c.add(sizeof(T) == 4 ? "s_flbit_i32" : "s_flbit_i32_i64",
        [](S a) { return first(a >= 0, mirrored(a)); });
}

void add_parts(Cases& c) {
  c.add("s_sext_i32_i8", [](i32 a) { return extracted(a, 0, 8); });
  c.add("s_sext_i32_i16", [](i16 a) { return i32{a}; });
  c.add("s_bitreplicate_b64_b32",
        [](u32 a) { return from_each_bit<u64>([&](u32 n) { return bit(a, n / 2); }); });
  c.add("s_pack_ll_b32_b16", [](u32 a, u32 b) { return a % 65536 + b * 65536; });
  c.add("s_pack_lh_b32_b16", [](u32 a, u32 b) { return a % 65536 + b / 65536 * 65536; });
  c.add("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a / 65536 + b / 65536 * 65536; });
  c.add(
      "s_pack_hl_b32_b16", [](u32 a, u32 b) { return a / 65536 + b * 65536; }, kRdna);
}

template <class F>
void add_floats(Cases& c) {
  const std::string type = ending<F>();
  c.add("s_add" + type, [](F a, F b) { return F(a + b); });
  c.add("s_sub" + type, [](F a, F b) { return F(a - b); });
  c.add("s_mul" + type, [](F a, F b) { return F(a * b); });
  c.add("s_mov_b32 %0, %4\ns_fmac" + type + " %0, %2, %3", fused<F>);
  c.add("s_min_num" + type, lower<F>);
  c.add("s_max_num" + type, higher<F>);
  c.add("s_floor" + type, [](F a) { return F(std::floor(Exact{a})); });
  c.add("s_rndne" + type, [](F a) { return F(std::nearbyint(Exact{a})); });
  add_comparisons<F>(c, "s_cmp_", "lg");
}

void add_float_forms(Cases& c) {
  c.add("s_fmaak_f32 %0, %2, %3, 0x40400000", [](float a, float b) { return fused(a, b, 3.0F); });
  c.add("s_fmamk_f32 %0, %2, 0x40400000, %3", [](float a, float b) { return fused(a, 3.0F, b); });
  c.add("s_cvt_f32_i32", [](i32 a) { return static_cast<float>(a); });
  c.add("s_cvt_f16_f32", [](float a) { return F16(a); });
  c.add("s_cvt_hi_f32_f16", [](u32 a) { return static_cast<float>(from_bits<F16>(a >> 16)); });
  c.add("s_cvt_u32_f32",
        [](float a) { return a > 0 ? static_cast<u32>(std::min<Exact>(a, UINT32_MAX)) : 0; });
  c.add("s_cvt_pk_rtz_f16_f32 %0, 1.0, 0x7f000000", [](u32) { return 0x7bff3c00; });
  c.add("s_mov_b32 exec_lo, 0\ns_add_f16 %0, 1.0, 2.0\ns_mov_b32 exec_lo, 1",
        [](u32) { return 0x4200; });
  c.add("v_s_rcp_f16", [](F16 a) { return F16(1 / a); });
  c.add("v_s_sqrt_f32 %0, -|%2|", [](float a) { return std::fabs(a) < 0x1p-126F ? -0.0F : NAN; });
}

TEST_P(ScalarUnit, ComputesWhatTheInstructionSetSays) {
  Cases cases(GetParam(), Cases::Unit::scalar);
  add_arithmetic(cases);
  add_short_constants(cases);
  add_bits<u32>(cases);
  add_bits<u64>(cases);
  add_parts(cases);
  if (cases.has(k1201)) {
    add_floats<F16>(cases);
    add_floats<float>(cases);
    add_float_forms(cases);
  }
  cases.check();
}

constexpr const char* kStateKernels = R"(
  #define RELATIVE(TEXT) asm volatile("s_mov_b32 s40, 40\ns_mov_b32 s41, 41\ns_mov_b32 s42, 42\n" \
      "s_mov_b32 m0, %1\ns_nop 0\n" TEXT : "=s"(out[n++]) : "s"(by) : "s40", "s41", "s42", "m0")
  extern "C" __global__ void relative(unsigned* out, int by) {
    int n = 0;
    RELATIVE("s_movrels_b32 %0, s40");
    RELATIVE("s_movreld_b32 s40, 7\ns_mov_b32 %0, s42");
  }
  #if __GFX11__ || __GFX12__
  #define VCC "vcc_lo"
  #define SET_BOTH "s_round_mode 0xc\ns_denorm_mode 0x3\n"
  #else
  #define VCC "vcc"
  #define SET_BOTH "s_mov_b32 m0, 0x3c\ns_setreg_b32 hwreg(HW_REG_MODE, 0, 8), m0\n"
  #endif
  extern "C" __global__ void modes(unsigned* out, float tiny) {
    asm("s_getreg_b32 %0, hwreg(HW_REG_MODE, 0, 8)\n"
        "v_add_f32 %1, 1.0, %8\n"
        "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1\n"
        "v_add_f32 %2, 1.0, %8\n"
        "v_add_f32 %3, %8, %8\n"
        "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0\n"
        "v_add_f32 %4, %8, %8\n"
        "s_getreg_b32 %5, hwreg(HW_REG_MODE, 0, 8)\n"
        "v_cmp_class_f32 " VCC ", %8, %9\nv_cndmask_b32 %6, 0, 1, " VCC "\n"
        SET_BOTH "s_getreg_b32 %7, hwreg(HW_REG_MODE, 0, 8)\n"
        : "=&s"(out[0]), "=&v"(out[1]), "=&v"(out[2]), "=&v"(out[3]), "=&v"(out[4]), "=&s"(out[5]),
          "=&v"(out[6]), "=&s"(out[7]) : "v"(tiny), "v"(0x80) : "vcc", "m0");
  }
  extern "C" __global__ void trapping(unsigned* out) { __builtin_amdgcn_s_setreg(1 | 12 << 6, 1); }
  extern "C" __global__ void clocks(long long* out) {
    for (int i = 0; i < 2; ++i) *out++ = clock64(), *out++ = wall_clock64();
  }
  extern "C" __global__ void units(unsigned* out) { out[blockIdx.x] = __smid(); }
)";

TEST_P(ScalarUnit, ReadsAndSetsTheStateOfItsWave) {
  Rig rig(GetParam(), kStateKernels, {"relative", "modes", "trapping", "clocks", "units"});
  const auto refused_for = [](const char* reason) {
    return ::testing::ThrowsMessage<MachineError>(::testing::HasSubstr(reason));
  };
  std::vector<u32> moved(2);
  rig.run("relative", 1, 1, moved, 2);
  EXPECT_THAT(moved, ::testing::ElementsAre(42, 7));
  EXPECT_THAT([&] { rig.run("relative", 1, 1, moved, 1000); }, refused_for("s_movrels_b32"));

  std::vector<u32> modes(8);
  rig.run("modes", 1, 1, modes, 0x1p-149F);
  EXPECT_THAT(modes, ::testing::ElementsAre(0xf0, 0x3f800000, 0x3f800001, 2, 0, 0xc1, 1, 0x3c));
  EXPECT_THAT([&] { rig.run("trapping", 1, 1, modes); }, refused_for("s_setreg"));

  std::vector<i64> times(4);
  rig.run("clocks", 1, 1, times);
  EXPECT_LT(times[0], times[2]);
  EXPECT_LT(times[1], times[3]);

  std::vector<u32> units(5);
  rig.run("units", 5, 1, units);
  EXPECT_EQ(units[0], units[4]);
  // For gfx12, hipRTC's __smid may read a register that says nothing of where the wave is.
  if (GetParam() != "gfx1201") {
    EXPECT_NE(units[0], units[1]);
  }
}

INSTANTIATE_TEST_SUITE_P(Amd, ScalarUnit, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, ScalarUnit, ::testing::Values("gfx950"), arch_name);

}  // namespace kbench::emulator::testing::alu::scalar
