#include "worked.h"

namespace kbench::emulator::testing::numbers {
namespace {

// A type's finite values from zero up, in the order of their codes.
std::vector<float> ladder(int mantissa_bits, int bias, int codes) {
  std::vector<float> values{0};
  float step = std::ldexp(1.F, 1 - bias - mantissa_bits);
  for (int code = 1; code < codes; ++code) {
    values.push_back(values.back() + step);
    if (code % (1 << mantissa_bits) == 0 && code > 1 << mantissa_bits) step *= 2;
  }
  return values;
}

// Every value, and those at and beside each midpoint, with the code that is nearest or even.
std::vector<Sample> roundings(const std::vector<float>& values, float scale = 1) {
  std::vector<Sample> samples;
  for (Bits code = 0; code + 1 < values.size(); ++code) {
    const Bits middle = f32((values[code] + values[code + 1]) / 2 * scale);
    samples.insert(samples.end(), {{code, middle - 1},
                                   {code + code % 2, middle},
                                   {code + 1, middle + 1},
                                   {code + 1, f32(values[code + 1] * scale)}});
  }
  for (Sample& sample : samples) sample.b = f32(scale);
  return samples;
}

std::vector<Sample> widenings(const std::vector<float>& values, Bits sign, float scale = 1) {
  std::vector<Sample> samples;
  for (Bits code = 0; code < values.size(); ++code) {
    samples.push_back({f32(values[code] * scale), code, f32(scale)});
    if (code != 0) samples.push_back({f32(-values[code] * scale), code | sign, f32(scale)});
  }
  return samples;
}

std::vector<Worked> common_conversions(bool is_rdna) {
  const std::vector<float> half = ladder(10, 15, 0x7c00);
  const std::string floor = is_rdna ? "floor" : "flr", nearest = is_rdna ? "nearest" : "rpi";
  const std::string norm = is_rdna ? "pk_norm" : "pknorm";
  return {
      {"v_cvt_f16_f32 $d, $a", roundings(half), 0xffff},
      {"v_cvt_f32_f16 $d, $a", widenings(half, 0x8000)},
      {"v_cvt_f16_f32 $d, $a",
       {{0x7bff, f32(65519)}, {0xfc00, f32(-65520)}, {0x7e00, kNan}},
       0xffff},
      {"v_cvt_pkrtz_f16_f32 $d, $a, $b",
       {{halves(2050, -2050), f32(2051.9F), f32(-2051.9F)},
        {words(0x7bff, 0xfc00), f32(1e9F), f32(-kInfinity)},
        {words(0, 0x7e00), f32(0x1.fp-25F), kNan}}},
      {"v_cvt_i32_f32 $d, $a",
       {{i32(-2), f32(-2.9F)},
        {0, kNan},
        {0x7fffffff, f32(0x1p31F)},
        {0x80000000, f32(-kInfinity)}}},
      {"v_cvt_u32_f32 $d, $a",
       {{0, f32(-2)}, {0, kNan}, {0xffffff00, f32(0x1.fffffep31F)}, {0xffffffff, f32(0x1p32F)}}},
      {"v_cvt_i32_f64 $d, $A", {{0x7ffffffe, f64(2147483646.9)}, {0x80000000, f64(-1e10)}}},
      {"v_cvt_u32_f64 $d, $A", {{0xfffffffe, f64(4294967294.9)}, {0xffffffff, f64(1e10)}}},
      {"v_cvt_i16_f16 $d, $a", {{0xfffe, f16(-2.5)}, {0x7fff, f16(40000)}, {0, 0x7e00}}, 0xffff},
      {"v_cvt_u16_f16 $d, $a", {{0, f16(-2.5)}, {40000, f16(40000)}, {0xffff, 0x7c00}}, 0xffff},
      {"v_cvt_" + floor + "_i32_f32 $d, $a", {{i32(-3), f32(-2.1F)}, {2, f32(2.9F)}}},
      {"v_cvt_" + nearest + "_i32_f32 $d, $a", {{i32(-2), f32(-2.5)}, {3, f32(2.5)}}},
      {"v_cvt_f32_i32 $d, $a", {{f32(-0x1p24F), i32(-16777217)}}},
      {"v_cvt_f32_u32 $d, $a", {{f32(0x1p32F), 0xffffffff}, {f32(0x1.000002p31F), 0x80000081}}},
      {"v_cvt_f64_i32 $D, $a", {{f64(-7), i32(-7)}}},
      {"v_cvt_f64_u32 $D, $a", {{f64(4294967289.0), i32(-7)}}},
      {"v_cvt_f32_f64 $d, $A", {{f32(0.1F), f64(0.1)}, {f32(kInfinity), f64(1e300)}}},
      {"v_cvt_f64_f32 $D, -$a", {{f64(-0x1p-149), 1}}},
      {"v_cvt_f16_i16 $d, $a", {{f16(-2052), words(-2051, 9)}}, 0xffff},
      {"v_cvt_f16_u16 $d, $a", {{0x7c00, 65535}, {f16(2048), 2049}}, 0xffff},
      {"v_cvt_f32_ubyte0 $d, $a", {{f32(0xf1), 0x84c3a2f1}}},
      {"v_cvt_f32_ubyte1 $d, $a", {{f32(0xa2), 0x84c3a2f1}}},
      {"v_cvt_f32_ubyte2 $d, $a", {{f32(0xc3), 0x84c3a2f1}}},
      {"v_cvt_f32_ubyte3 $d, $a", {{f32(0x84), 0x84c3a2f1}}},
      {"v_cvt_off_f32_i4 $d, $a", {{f32(-0.5), 0x18}, {f32(0.4375), 7}}},
      {"v_cvt_norm_i16_f16 $d, $a", {{0x8001, f16(-2)}, {8192, f16(0.25)}}, 0xffff},
      {"v_cvt_norm_u16_f16 $d, $a", {{0, f16(-2)}, {16384, f16(0.25)}}, 0xffff},
      {"v_cvt_" + norm + "_i16_f32 $d, $a, $b", {{words(-32767, 24575), f32(-3), f32(0.75)}}},
      {"v_cvt_" + norm + "_u16_f32 $d, $a, $b", {{words(0, 65535), kNan, f32(3)}}},
      {"v_cvt_" + norm + "_u16_f16 $d, $a, $b op_sel:[1,0,0]",
       {{words(49151, 65535), halves(0, 0.75), f16(1)}}},
      {"v_cvt_pk_i16_i32 $d, $a, $b", {{words(-32768, 32767), i32(-40000), 40000}}},
      {"v_cvt_pk_u16_u32 $d, $a, $b", {{words(40000, 65535), 40000, 70000}}},
      {"v_cvt_pk_u8_f32 $d, $a, $b, $c",
       {{0x11220444, f32(3.5), 1, 0x11223344}, {0xff223344, f32(300), 7, 0x11223344}}},
      {"v_sat_pk_u8_i16 $d, $a", {{0xff00, words(-5, 300)}, {0x0201, words(1, 2)}}, 0xffff},
      {"v_pack_b32_f16 $d, $a, -$b op_sel:[1,0,0]", {{halves(2, -3), halves(1, 2), halves(3, 4)}}},
  };
}

std::vector<Worked> byte_conversions(const std::string& arch) {
  const bool is_fnuz = arch == "gfx942";
  const std::vector<float> fp8 = is_fnuz ? ladder(3, 8, 128) : ladder(3, 7, 127);
  const std::vector<float> bf8 = is_fnuz ? ladder(2, 16, 128) : ladder(2, 15, 124);
  const Bits bytes = 0x44434241;
  std::vector<Worked> lines{
      {"v_cvt_f32_fp8 $d, $a", widenings(fp8, 0x80)},
      {"v_cvt_f32_bf8 $d, $a", widenings(bf8, 0x80)},
      {"v_cvt_f32_fp8 $d, $a", {{kNan, is_fnuz ? 0x80U : 0x7fU}}, kNan},
      {"v_cvt_pk_f32_bf8 $D, $a", {{floats(bf8[0x41], bf8[0x42]), bytes}}},
      {"v_cvt_pk_fp8_f32 $d, $a, $c", roundings(fp8), 0xffff},
      {"v_cvt_pk_bf8_f32 $d, $a, $c", roundings(bf8), 0xffff},
      {"v_cvt_pk_fp8_f32 $d, -$a, $b op_sel:[0,0,1]",
       {{0x42c1dddd, f32(fp8[0x41]), f32(fp8[0x42])},
        {is_fnuz ? 0x8000ddddU : 0x7f80ddddU, f32(1e-9F), f32(500)}}},
      {"v_cvt_pk_bf8_f32 $d, $a, $b",
       {{is_fnuz ? 0xdddd8080 : 0xddddfc7c, f32(1e6F), f32(-kInfinity)}}},
      // With MODE's FP16_OVFL, it saturates.
      {"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), 1\\n v_cvt_pk_fp8_f32 $d, $a, -$a",
       {{is_fnuz ? 0xddddff7f : 0xddddfe7e, f32(500)}}},
      // A quarter of the way up, it rounds up for the top quarter of random numbers.
      {"v_cvt_sr_fp8_f32 $d, $a, $b",
       {{0xdddddd41, f32(fp8[0x41] * 0.75F + fp8[0x42] * 0.25F), 0xbfffffff},
        {0xdddddd42, f32(fp8[0x41] * 0.75F + fp8[0x42] * 0.25F), 0xc0000000}}},
  };
  if (arch == "gfx1201") {
    append(
        lines,
        {
            {"v_cvt_f32_fp8_e64 $d, $a byte_sel:1", {{f32(fp8[0x42]), bytes}}},
            {"v_cvt_f32_bf8_e64 $d, $a byte_sel:2", {{f32(bf8[0x43]), bytes}}},
            {"v_cvt_pk_f32_fp8_e64 $D, $a op_sel:[1,0]", {{floats(fp8[0x43], fp8[0x44]), bytes}}},
            {"v_cvt_sr_bf8_f32 $d, $a, $b byte_sel:1", {{0xdddd41dd, f32(bf8[0x41]), 0xffffffff}}},
            {"v_cvt_pk_fp8_f32_e64_dpp $d, $a, $a quad_perm:[1,0,2,3]",
             {{0xdddd4142, f32(fp8[0x41])}, {0xdddd4241, f32(fp8[0x42])}}},
        });
  } else {
    append(lines, {
                      {"v_cvt_f32_fp8_sdwa $d, $a src0_sel:BYTE_1", {{f32(fp8[0x42]), bytes}}},
                      {"v_cvt_pk_f32_fp8_sdwa $D, $a src0_sel:WORD_1",
                       {{floats(fp8[0x43], fp8[0x44]), bytes}}},
                      {"v_cvt_sr_bf8_f32 $d, $a, $b op_sel:[0,0,1,0]",
                       {{0xdddd41dd, f32(bf8[0x41]), 0xffffffff}}},
                  });
  }
  return lines;
}

// Narrowing divides by the scale's power of two, and widening multiplies by it.
std::vector<Worked> gfx950_conversions() {
  const std::vector<float> fp8 = ladder(3, 7, 127), fp4 = ladder(1, 1, 8);
  return {
      {"v_cvt_pk_bf16_f32 $d, $a, $b", {{words(0x3f80, 0x3f82), 0x3f808000, 0x3f818000}}},
      {"v_cvt_pk_f16_f32 $d, $a, $b", {{halves(2048, 2052), f32(2049), f32(2051)}}},
      {"v_cvt_f32_bf16 $d, $a", {{f32(-3), bfloats(-3, 1)}}},
      {"v_prng_b32 $d, $a", {{6, 3}, {197 ^ 2, 0x80000001}}},
      {"v_cvt_sr_bf16_f32 $d, $a, $b op_sel:[0,0,1]",
       {{0x3f80dddd, 0x3f808000, 0}, {0x3f81dddd, 0x3f808000, 0xffffffff}}},
      {"v_cvt_sr_f16_f32 $d, $a, $b", {{0xdddd0000 | f16(2050), f32(2049), 0xffffffff}}},
      {"v_cvt_scalef32_f32_fp8 $d, $a, $b", widenings(fp8, 0x80, 8)},
      {"v_cvt_scalef32_pk_fp8_f32 $d, $a, $c, $b", roundings(fp8, 0.25), 0xffff},
      {"v_cvt_scalef32_pk_fp4_f32 $d, $a, $c, $b", roundings(fp4, 4), 0xff},
      {"v_cvt_scalef32_pk_fp4_f32 $d, $a, $b, 1.0 op_sel:[0,0,0,1]",
       {{0xdd7fdddd, f32(-99), f32(7)}}},
      {"v_cvt_scalef32_f32_bf8 $d, $a, $b op_sel:[1,0,0]", {{f32(4), 0x4000, f32(3.9F)}}},
      {"v_cvt_scalef32_f16_fp8 $d, $a, $b op_sel:[0,1,1]",
       {{f16(4) << 16 | 0xdddd, 0x400000, f32(2)}}},
      {"v_cvt_scalef32_pk_f32_fp4 $D, $a, $b op_sel:[1,1,0]",
       {{floats(12, -1), 0x97000000, f32(2)}}},
      {"v_cvt_scalef32_pk_bf16_fp4 $d, $a, $b", {{bfloats(12, -1), 0x97, f32(2)}}},
      {"v_cvt_scalef32_pk_f16_fp8 $d, $a, $b op_sel:[1,0,0]",
       {{halves(2, -4), 0xc0380000, f32(2)}}},
      {"v_cvt_scalef32_pk_fp8_bf16 $d, $a, $b op_sel:[0,0,1]",
       {{0xc038dddd, bfloats(2, -4), f32(2)}}},
      {"v_cvt_scalef32_pk_fp4_f16 $d, $a, $b", {{0xdddddd97, halves(12, -1), f32(2)}}},
      {"v_cvt_scalef32_sr_fp8_f16 $d, $a, $b, $c op_sel:[0,0,1,1]",
       {{0x39dddddd, f16(2.125), 0x80000000, f32(2)}}},
      // The second element takes the next random number, which here is small.
      {"v_cvt_scalef32_sr_pk_fp4_f32 $d, $A, $b, $c",
       {{0xdddddd67, floats(10, 10), 0x80000000, f32(2)}}},
  };
}

class Conversions : public OnArch {};

TEST_P(Conversions, GiveWorkedResults) {
  const std::string& arch = GetParam();
  const bool is_rdna = !arch.starts_with("gfx9");
  std::vector<Worked> lines = common_conversions(is_rdna);
  if (is_rdna) {
    append(lines, {
                      {"v_cvt_pk_i16_f32 $d, $a, $b", {{words(-2, 32767), f32(-2.9F), f32(1e6F)}}},
                      {"v_cvt_pk_u16_f32 $d, $a, $b", {{words(0, 65535), f32(-2.9F), f32(1e6F)}}},
                      {"v_cvt_i32_i16 $d, $a", {{i32(-2), words(-2, 5)}}},
                      {"v_cvt_u32_u16 $d, $a", {{65534, words(-2, 5)}}},
                  });
  } else {
    lines.push_back({"v_cvt_pkaccum_u8_f32 $d, $a, $b", {{0xdd07dddd, f32(7), 2}}});
  }
  if (arch != "gfx90a" && arch != "gfx1100") append(lines, byte_conversions(arch));
  if (arch == "gfx950") append(lines, gfx950_conversions());
  expect_results(arch, lines);
}

INSTANTIATE_TEST_SUITE_P(Amd, Conversions, four_archs(), arch_name);
INSTANTIATE_TEST_SUITE_P(Rocm7, Conversions, ::testing::Values("gfx950", "gfx1201"), arch_name);

TEST(Rocm7Conversions, PackThirtyTwoValuesOfSixBits) {
  Rig rig("gfx950", R"(
    template <class T, int N> using V = T __attribute__((ext_vector_type(N)));
    __global__ void k(const V<float, 16>* in, V<unsigned, 6>* packed, V<float, 32>* out) {
      const int i = threadIdx.x;
      packed[i] = __builtin_amdgcn_cvt_scalef32_2xpk16_fp6_f32(in[2 * i], in[2 * i + 1], 4);
      const auto halves = __builtin_amdgcn_cvt_scalef32_pk32_f16_fp6(packed[i], 1);
      const auto coarse = __builtin_amdgcn_cvt_scalef32_sr_pk32_bf6_f16(halves, 0, 1);
      out[i] = __builtin_amdgcn_cvt_scalef32_pk32_f32_bf6(coarse, 2);
    })");
  const std::vector<float> fp6 = ladder(3, 1, 32), bf6 = ladder(2, 3, 32);
  struct alignas(128) Floats {
    std::array<float, 32> at;
  };
  struct alignas(32) Packed {
    std::array<std::uint8_t, 32> bytes;
  };
  std::vector<Floats> in(1), out(1);
  std::vector<Packed> packed(1);
  for (int code = 0; code < 32; ++code) in[0].at[code % 2 * 16 + code / 2] = -4 * fp6[code];
  rig.run("k", 1, 1, in, packed, out);
  for (int code = 0; code < 32; ++code) {
    const auto& bytes = packed[0].bytes;
    const int bit = code * 6;
    EXPECT_EQ((bytes[bit / 8] | bytes[bit / 8 + 1] << 8) >> bit % 8 & 63, code + 32);
    EXPECT_EQ(out[0].at[code], -2 * *(std::ranges::upper_bound(bf6, fp6[code]) - 1)) << code;
  }
}

}  // namespace
}  // namespace kbench::emulator::testing::numbers
