#include "worked.h"

namespace kbench::emulator::testing::numbers {
namespace {

std::vector<Worked> integer_pairs() {
  const Bits a = words(-3, 30000), b = words(5, 10000);
  return {
      {"v_pk_add_u16 $d, $a, $b", {{words(2, 40000), a, b}}},
      {"v_pk_add_u16 $d, $a, $b clamp", {{words(65535, 40000), a, b}}},
      {"v_pk_add_i16 $d, $a, $b clamp", {{words(2, 32767), a, b}}},
      {"v_pk_sub_u16 $d, $b, $a clamp", {{words(0, 0), a, b}}},
      {"v_pk_sub_i16 $d, $a, $b", {{words(-8, 20000), a, b}}},
      {"v_pk_mul_lo_u16 $d, $a, $b", {{words(-15, 300000000), a, b}}},
      {"v_pk_mad_u16 $d, $a, $b, $c", {{words(-14, 300000002), a, b, words(1, 2)}}},
      {"v_pk_mad_i16 $d, $a, $b, $c clamp", {{words(-14, 32767), a, b, words(1, 2)}}},
      {"v_pk_min_i16 $d, $a, $b", {{words(-3, 10000), a, b}}},
      {"v_pk_min_u16 $d, $a, $b", {{words(5, 10000), a, b}}},
      {"v_pk_max_i16 $d, $a, $b", {{words(5, 30000), a, b}}},
      {"v_pk_max_u16 $d, $a, $b", {{words(-3, 30000), a, b}}},
      {"v_pk_lshlrev_b16 $d, $b, $a", {{words(-6, 120000), a, words(17, 2)}}},
      {"v_pk_lshrrev_b16 $d, $b, $a", {{words(32766, 7500), a, words(17, 2)}}},
      {"v_pk_ashrrev_i16 $d, $b, $a", {{words(-2, 7500), a, words(17, 2)}}},
      // An inline constant is 32 bits wide: an integer, or a float.
      {"v_pk_add_u16 $d, $b, 7", {{words(12, 10000), 0, b}}},
      {"v_pk_add_u16 $d, $b, 7 op_sel_hi:[1,0]", {{words(12, 10007), 0, b}}},
      {"v_pk_add_u16 $d, $b, -7", {{words(-2, 9999), 0, b}}},
      {"v_pk_add_u16 $d, $b, 2.0", {{words(5, 10000 + 0x4000), 0, b}}},
  };
}

std::vector<Worked> half_pairs() {
  const Bits a = halves(2, -3), b = halves(5, 0.25), c = halves(1, 8);
  return {
      {"v_pk_add_f16 $d, $a, $b", {{halves(7, -2.75), a, b}}},
      {"v_pk_mul_f16 $d, $s, $b", {{halves(10, -0.75), a, b}}},
      {"v_pk_mul_f16 $d, $a, $b clamp", {{halves(1, 0), a, b}}},
      {"v_pk_mul_f16 $d, $a, $b op_sel:[1,0] op_sel_hi:[0,0]", {{halves(-15, 10), a, b}}},
      {"v_pk_add_f16 $d, $a, $b neg_lo:[1,0] neg_hi:[0,1]", {{halves(3, -3.25), a, b}}},
      {"v_pk_add_f16 $d, $a, 0.5", {{halves(2.5, -3), a}}},
      {"v_pk_add_f16 $d, $a, 0.5 op_sel_hi:[1,0]", {{halves(2.5, -2.5), a}}},
      {"v_pk_min_f16 $d, $a, $b", {{halves(2, -3), a, b}, {a, a, 0x7e007e00}}},
      {"v_pk_max_f16 $d, $a, $b", {{halves(5, 0.25), a, b}}},
      // In the second, rounding the product first would give zero.
      {"v_pk_fma_f16 $d, $a, $b, $c",
       {{halves(11, 7.25), a, b, c},
        {halves(1, 0), halves(33, 0), halves(65, 0), halves(-2144, 0)}}},
      {"v_mov_b32 $d, $c\\n v_pk_fmac_f16 $d, $a, $b", {{halves(11, 7.25), a, b, c}}},
      // Just short of a tie, which rounding to a float first would make of it.
      {"v_pk_fma_f16 $d, $a, $b, $c", {{halves(2050, 0), halves(7, 0), halves(293, 0), 0x8001}}},
      // With another MODE: without denormals, the least of them is zero.
      {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 6, 2), 0\\n v_pk_mul_f16 $d, $a, $b",
       {{halves(0, 2), words(1, 0x4000), halves(4096, 1)}}},
      // Each half reads what was there before either was written.
      {"v_mov_b32 $d, $a\\n v_pk_add_f16 $d, $d, $b op_sel_hi:[0,1]", {{halves(7, 2.25), a, b}}},
      {"v_mov_b32 $d, $a\\n v_pk_add_f16 $d, $d, $b op_sel:[1,0] op_sel_hi:[0,1]",
       {{halves(2, 2.25), a, b}}},
  };
}

std::vector<Worked> float_pairs() {
  const Bits a = floats(2, -3), b = floats(5, 0.25), c = floats(1, 8);
  return {
      {"v_pk_add_f32 $D, $A, $B", {{floats(7, -2.75), a, b}}},
      {"v_pk_mul_f32 $D, $S, $B", {{floats(10, -0.75), a, b}}},
      {"v_pk_mul_f32 $D, $S, $B op_sel:[1,0] op_sel_hi:[0,0]", {{floats(-15, 10), a, b}}},
      {"v_pk_add_f32 $D, $A, 0.5 op_sel_hi:[1,0]", {{floats(2.5, -2.5), a}}},
      {"v_pk_add_f32 $D, $A, 0 neg_lo:[1,0]", {{floats(-2, -3), a}}},
      {"v_pk_fma_f32 $D, $A, $B, $C neg_hi:[0,0,1]",
       {{floats(11, -8.75), a, b, c},
        {floats(1, 0), floats(4097, 0), floats(4097, 0), floats(-16785408.F, 0)}}},
      {"v_pk_mov_b32 $D, $A, $B", {{floats(2, 5), a, b}}},
      {"v_pk_mov_b32 $D, $S, $B op_sel:[1,1]", {{floats(-3, 0.25), a, b}}},
      {"v_pk_mov_b32 $D, $A, $A op_sel:[0,1]\\n v_pk_mov_b32 $D, $D, $D op_sel:[1,0]",
       {{floats(-3, 2), a}}},
  };
}

std::vector<Worked> mixed_precision() {
  const Bits a = halves(2, -3), b = halves(5, 0.25);
  return {
      {"v_fma_mix_f32 $d, $a, $b, $c", {{f32(7), f32(2), f32(3), f32(1)}}},
      {"v_fma_mix_f32 $d, $a, $b, $c op_sel:[1,0,0] op_sel_hi:[1,1,0]", {{f32(-14), a, b, f32(1)}}},
      {"v_fma_mix_f32 $d, -|$s|, $c, -$b op_sel:[1,0,1] op_sel_hi:[1,0,1]",
       {{f32(-6.25), a, b, f32(2)}}},
      {"v_fma_mix_f32 $d, $a, 2.0, 1.0 op_sel_hi:[1,1,0]", {{f32(5), a}}},
      {"v_fma_mixlo_f16 $d, $a, $b, $c op_sel_hi:[1,1,0]", {{0xdddd0000 | f16(11), a, b, f32(1)}}},
      {"v_fma_mixhi_f16 $d, $a, $b, $c op_sel_hi:[1,1,0] clamp",
       {{f16(1) << 16 | 0xdddd, a, b, f32(1)}}},
  };
}

std::vector<Worked> dots(const std::string& arch) {
  const Bits a = halves(2, -3), b = halves(5, 0.25), most = 0x7fffffff;
  const Bits bytes = 0x04fd02ff, others = 0x05060780;  // -1, 2, -3, 4 and -128, 7, 6, 5
  const Bits nibbles = 0xf0000021, more = 0x30000095;  // 1, 2, -1 and 5, -7, 3
  std::vector<Worked> lines{
      {"v_dot2_f32_f16 $d, $a, $b, $c",
       {{f32(10.25), a, b, f32(1)}, {arch == "gfx90a" ? 0 : f32(0x5p-24F), 1, b}}},
      {"v_dot2_f32_f16 $d, $a, $b, $c neg_lo:[1,0,1] neg_hi:[0,1,0]",
       {{f32(-10.25), a, b, f32(1)}}},
      {"v_dot4_u32_u8 $d, $a, $b, $c", {{255 * 128 + 14 + 253 * 6 + 20 + 1, bytes, others, 1}}},
      {"v_dot4_u32_u8 $d, $a, $b, $c clamp", {{0xffffffff, bytes, others, 0xfffffff0}}},
      {"v_dot8_u32_u4 $d, $a, $b, $c", {{5 + 18 + 45 + 1, nibbles, more, 1}}},
  };
  if (arch.starts_with("gfx9")) {
    append(lines,
           {
               {"v_dot2_u32_u16 $d, $a, $b, $c",
                {{65535U * 65535U + 7, words(-1, 2), words(-1, 3), 1}}},
               {"v_dot2_i32_i16 $d, $a, $b, $c clamp",
                {{i32(-2), words(-3, 2), words(3, 3), 1}, {most, 0x80008000, 0x80008000}}},
               {"v_dot4_i32_i8 $d, $a, $b, $c",
                {{145, bytes, others, 1}, {most + 144, bytes, others, most}}},
               {"v_dot8_i32_i4 $d, $a, $b, $c clamp",
                {{i32(-11), nibbles, more, 1}, {most + 1, nibbles, more, most + 1}}},
               {"v_mov_b32 $d, $c\\n v_dot2c_i32_i16 $d, $a, $b",
                {{i32(-2), words(-3, 2), words(3, 3), 1}}},
               {"v_mov_b32 $d, $c\\n v_dot4c_i32_i8 $d, $a, $b", {{145, bytes, others, 1}}},
               {"v_mov_b32 $d, $c\\n v_dot8c_i32_i4 $d, $a, $b", {{i32(-11), nibbles, more, 1}}},
               {"v_mov_b32 $d, $c\\n v_dot2c_f32_f16_dpp $d, $a, $b quad_perm:[1,0,2,3]",
                {{f32(10.25), 0, b, f32(1)}, {f32(2), a, b, f32(2)}}},
           });
    return lines;
  }
  append(
      lines,
      {
          {"v_dot4_i32_iu8 $d, $a, $b, $c neg_lo:[1,1,0]", {{145, bytes, others, 1}}},
          {"v_dot4_i32_iu8 $d, $a, $b, $c neg_lo:[1,0,0]", {{i32(-111), bytes, others, 1}}},
          {"v_dot8_i32_iu4 $d, $a, $b, $c neg_lo:[0,1,0]", {{5 - 14 + 45 + 1, nibbles, more, 1}}},
          {"v_dot2_f32_f16 $d, $a, $b, $c op_sel:[1,0,0] op_sel_hi:[0,1,1]",
           {{f32(-13.5), a, b, f32(1)}}},
          {"v_dot2_f32_bf16 $d, $a, $b, $c",
           {{f32(10.25), bfloats(2, -3), bfloats(5, 0.25), f32(1)}}},
          {"v_dot2_f16_f16 $d, $a, $b, $c", {{0xdddd0000 | f16(10.25), a, b, f16(1)}}},
          {"v_dot2_f16_f16 $d, $a, 2.0, $c op_sel:[0,0,1,1]",
           {{f16(6) << 16 | 0xdddd, a, 0, halves(1, 8)}}},
          {"v_dot2_bf16_bf16 $d, $a, $b, $c",
           {{0xdddd0000 | bf16(10.25), bfloats(2, -3), bfloats(5, 0.25), bf16(1)}}},
      });
  return lines;
}

class Packed : public OnArch {};

TEST_P(Packed, GivesWorkedResults) {
  const std::string& arch = GetParam();
  std::vector<Worked> lines = integer_pairs();
  append(lines, half_pairs());
  append(lines, mixed_precision());
  append(lines, dots(arch));
  if (arch.starts_with("gfx9")) {
    append(lines, float_pairs());
  } else {
    append(lines, {
                      {"v_pk_add_u16 $d, $a, 0x12340567", {{0x12350569, words(2, 1)}}},
                      {"v_pk_add_f16 $d, $a, 0x4200 op_sel:[0,1] op_sel_hi:[1,0]",
                       {{halves(2, 4), halves(2, 1)}}},
                  });
  }
  const Bits with_nan = words(0x7e00, 0x4000), numbers = halves(1, 3);
  if (arch == "gfx1100") {
    // These two copy an inline constant to the high half.
    lines.push_back(
        {"v_mov_b32 $d, 0\\n v_pk_fmac_f16 $d, 2.0, $a", {{halves(4, 2), halves(2, 1)}}});
    lines.push_back(
        {"v_mov_b32 v10, $a\\n v_mov_b32 v11, $c\\n"
         "v_dual_dot2acc_f32_f16 v11, 2.0, v10 :: v_dual_mov_b32 v10, v11\\n v_add_f32 $d, v10, "
         "v11",
         {{f32(14), halves(2, -3), 0, f32(8)}}});
  }
  if (arch == "gfx1201") {
    append(lines,
           {
               {"v_pk_minimum_f16 $d, $a, $b", {{with_nan, with_nan, numbers}}},
               {"v_pk_maximum_f16 $d, $a, $b", {{words(0x7e00, 0x4200), with_nan, numbers}}},
               // 1 and -2 as fp8, times 2 and 0.5 as bf8.
               {"v_dot4_f32_fp8_bf8 $d, $a, $b, $c", {{f32(9), 0xc0000038, 0x38000040, f32(8)}}},
               {"v_dot4_f32_bf8_fp8 $d, $b, $a, $c", {{f32(9), 0xc0000038, 0x38000040, f32(8)}}},
           });
  }
  if (arch == "gfx950") {
    append(
        lines,
        {
            {"v_pk_minimum3_f16 $d, $a, $b, $c", {{words(0x7e00, 0), with_nan, numbers, 0}}},
            {"v_pk_maximum3_f16 $d, $a, $b, $c", {{words(0x7e00, 0x4200), with_nan, numbers, 0}}},
            {"v_mov_b32 $d, $c\\n v_dot2c_f32_bf16 $d, $a, $b",
             {{f32(10.25), bfloats(2, -3), bfloats(5, 0.25), f32(1)}}},
        });
  }
  expect_results(arch, lines);
}

INSTANTIATE_TEST_SUITE_P(Amd, Packed, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Packed, ::testing::Values("gfx950", "gfx1201"), arch_name);

}  // namespace
}  // namespace kbench::emulator::testing::numbers
