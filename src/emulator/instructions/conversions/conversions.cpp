// Conversions between integers and the floating types of 16 bits or more.

#include "conversions.h"

#include <algorithm>
#include <limits>

#include "wave/float_mode.h"

namespace kbench::emulator {
namespace conversions {

// Towards zero, and 0 for NaN.
template <class Integer, class Real>
Integer saturated(Real value) {
  using Limits = std::numeric_limits<Integer>;
  constexpr auto kBeyond = static_cast<Real>(u64{Limits::max()} + 1);
  const Real floored = value < Limits::min() ? Limits::min() : value;
  const auto within = static_cast<Integer>(floored < kBeyond ? floored : 0);
  return value >= kBeyond ? Limits::max() : within;
}

// From -1 or 0 to 1, as a fraction of the greatest integer.
template <class Integer>
Integer normalised(float value) {
  const double scaled = double{std::clamp(value, -1.F, 1.F)} * std::numeric_limits<Integer>::max();
  return saturated<Integer>(std::nearbyint(scaled));
}

inline Half half_towards_zero(float value) {
  Half half(value);
  half.bits -= std::fabs(float{half}) > std::fabs(value);
  return half;
}

template <class Narrow>
u32 pack(Narrow low, Narrow high) {
  return to_word(low) | to_word(high) << 16;
}

inline u32 with_byte(float value, u32 byte, u32 word) {
  const u32 shift = byte % 4 * 8;
  return (word & ~(0xffU << shift)) | u32{saturated<u8>(std::nearbyint(value))} << shift;
}

void run_to_halves(Wave& wave, const Instruction& instruction) {
  run_lanewise(wave, instruction);
  const Lanes& result = wave.v[instruction.operands[0].index];
  for (const int shift : {0, 16}) refuse_saturation(wave, result, wave.exec(), shift);
}

// An integer result saturates with or without `clamp`.
void prepare_saturating(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  syntax.flag("clamp");
  prepare_lanewise(instruction, syntax, isa);
}

template <class Row>
void add_saturating(Table& table, std::string_view names, Row row, int quirks = 0) {
  table.add(names, {run_lanewise, prepare_saturating, quirks, formula_of(row)});
}

void add_to_floats(Table& table) {
  add(table, "v_cvt_f32_f16", wide_formula_of([](Half a) { return float{a}; }));
  add(table, "v_cvt_f16_f32", wide_formula_of([](float a) { return Half(a); }));
  add(table, "v_cvt_f32_bf16", [](BFloat16 a) { return float{a}; });
  add(table, "v_cvt_f32_f64", [](double a) { return static_cast<float>(a); });
  add(table, "v_cvt_f64_f32", [](float a) { return double{a}; });
  add(table, "v_cvt_f32_i32", [](i32 a) { return static_cast<float>(a); });
  add(table, "v_cvt_f32_u32", [](u32 a) { return static_cast<float>(a); });
  add(table, "v_cvt_f64_i32", [](i32 a) { return static_cast<double>(a); });
  add(table, "v_cvt_f64_u32", [](u32 a) { return static_cast<double>(a); });
  add(table, "v_cvt_f16_i16", [](i16 a) { return Half(static_cast<float>(a)); });
  add(table, "v_cvt_f16_u16", [](u16 a) { return Half(static_cast<float>(a)); });
  add(table, "v_cvt_f32_ubyte0", [](u32 a) { return static_cast<float>(a & 0xff); });
  add(table, "v_cvt_f32_ubyte1", [](u32 a) { return static_cast<float>(a >> 8 & 0xff); });
  add(table, "v_cvt_f32_ubyte2", [](u32 a) { return static_cast<float>(a >> 16 & 0xff); });
  add(table, "v_cvt_f32_ubyte3", [](u32 a) { return static_cast<float>(a >> 24); });
  add(table, "v_cvt_off_f32_i4", [](i32 a) { return static_cast<float>(a << 28 >> 28) / 16; });
}

void add_to_integers(Table& table) {
  add_saturating(table, "v_cvt_i32_f32", [](float a) { return saturated<i32>(a); });
  add_saturating(table, "v_cvt_u32_f32", [](float a) { return saturated<u32>(a); });
  add_saturating(table, "v_cvt_i32_f64", [](double a) { return saturated<i32>(a); });
  add_saturating(table, "v_cvt_u32_f64", [](double a) { return saturated<u32>(a); });
  add_saturating(table, "v_cvt_i16_f16", [](Half a) { return saturated<i16, float>(a); });
  add_saturating(table, "v_cvt_u16_f16", [](Half a) { return saturated<u16, float>(a); });
  add_saturating(table, "v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
                 [](float a) { return saturated<i32>(std::floor(a)); });
  add_saturating(table, "v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
                 [](float a) { return saturated<i32>(std::floor(double{a} + 0.5)); });
  add_saturating(table, "v_cvt_norm_i16_f16", [](Half a) { return normalised<i16>(a); });
  add_saturating(table, "v_cvt_norm_u16_f16", [](Half a) { return normalised<u16>(a); });
  add(table, "v_cvt_i32_i16", [](i16 a) { return i32{a}; });
  add(table, "v_cvt_u32_u16", [](u16 a) { return u32{a}; });
}

void add_packing(Table& table) {
  add(table, "v_pack_b32_f16", [](Half a, Half b) { return pack(a, b); });
  table.add("v_cvt_pk_f16_f32",
            {run_to_halves, prepare_lanewise, 0,
             wide_formula_of([](float a, float b) { return pack(Half(a), Half(b)); })});
  add(table, "v_cvt_pk_bf16_f32", [](float a, float b) { return pack(BFloat16(a), BFloat16(b)); });
  add(table, "v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32", wide_formula_of([](float a, float b) {
        return pack(half_towards_zero(a), half_towards_zero(b));
      }));

  add_saturating(table, "v_cvt_pknorm_i16_f32 v_cvt_pk_norm_i16_f32",
                 [](float a, float b) { return pack(normalised<i16>(a), normalised<i16>(b)); });
  add_saturating(table, "v_cvt_pknorm_u16_f32 v_cvt_pk_norm_u16_f32",
                 [](float a, float b) { return pack(normalised<u16>(a), normalised<u16>(b)); });
  add_saturating(table, "v_cvt_pknorm_i16_f16 v_cvt_pk_norm_i16_f16",
                 [](Half a, Half b) { return pack(normalised<i16>(a), normalised<i16>(b)); });
  add_saturating(table, "v_cvt_pknorm_u16_f16 v_cvt_pk_norm_u16_f16",
                 [](Half a, Half b) { return pack(normalised<u16>(a), normalised<u16>(b)); });
  add_saturating(table, "v_cvt_pk_i16_f32",
                 [](float a, float b) { return pack(saturated<i16>(a), saturated<i16>(b)); });
  add_saturating(table, "v_cvt_pk_u16_f32",
                 [](float a, float b) { return pack(saturated<u16>(a), saturated<u16>(b)); });
  add(table, "v_cvt_pk_u16_u32",
      [](u32 a, u32 b) { return std::min(a, 0xffffU) | std::min(b, 0xffffU) << 16; });
  add(table, "v_cvt_pk_i16_i32", [](i32 a, i32 b) {
    const auto narrow = [](i32 wide) { return static_cast<i16>(std::clamp(wide, -32768, 32767)); };
    return pack(narrow(a), narrow(b));
  });
  add(table, "v_sat_pk_u8_i16", [](i32 a) {
    return static_cast<u16>(std::clamp(a << 16 >> 16, 0, 255) | std::clamp(a >> 16, 0, 255) << 8);
  });

  const auto inserts = [](float a, u32 byte, u32 word) { return with_byte(a, byte, word); };
  add_saturating(table, "v_cvt_pk_u8_f32", inserts);
  add_saturating(table, "v_cvt_pkaccum_u8_f32", inserts, kAccumulates);
}

}  // namespace conversions

void add_conversions(Table& table) {
  conversions::add_to_floats(table);
  conversions::add_to_integers(table);
  conversions::add_packing(table);
  conversions::add_narrow(table);
}

}  // namespace kbench::emulator
