// Vector instructions that take a register as four bytes: permutes, averages, sums of differences.
#include "bits.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::bytewise {

u32 byte_of(u32 bytes, u32 number) { return bytes >> number * 8 & 0xff; }

template <class Byte>
u32 from_bytes(Byte byte) {
  return byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
}

// Selectors 8 to 11 spread the sign of a 16-bit word.
u32 selected_byte(u32 high, u32 low, u32 selector) {
  const u32 byte = ((selector & 4) != 0 ? high : low) >> selector % 4 * 8;
  const u32 sign = ((selector & 2) != 0 ? high : low) >> (selector % 2 * 16 + 15) & 1;
  const u32 fill = selector < 12 ? sign : std::min(selector - 12, 1U);
  return (selector < 8 ? byte : -fill) & 0xff;
}

i64 distance(u32 a, u32 b) { return a > b ? a - b : b - a; }

// A masked sum leaves out the bytes where the reference is 0.
i64 byte_distances(u64 bytes, u32 reference, bool is_masked) {
  i64 sum = 0;
  for (u32 n = 0; n < 4; ++n) {
    const u32 wanted = byte_of(reference, n);
    if (!is_masked || wanted != 0) sum += distance(byte_of(static_cast<u32>(bytes), n), wanted);
  }
  return sum;
}

template <class Type>
Type fitted(i64 exact, bool clamps) {
  return clamps ? saturated<Type>(exact) : static_cast<Type>(exact);
}

template <class Distance>
void add_sad(Table& table, std::string_view name, Distance) {
  const auto wrapping = [](u32 a, u32 b, u32 c) { return static_cast<u32>(Distance{}(a, b) + c); };
  const auto clamping = [](u32 a, u32 b, u32 c) { return saturated<u32>(Distance{}(a, b) + c); };
  add_clamped(table, name, formula_of(wrapping), formula_of(clamping));
}

// Four sums, as the reference slides along eight bytes.
template <bool IsMasked, bool Clamps>
const Formula* quad_sad() {
  return formula_of([](u64 bytes, u32 reference, u64 sums) {
    u64 result = 0;
    for (int n = 0; n < 4; ++n) {
      const i64 sum = byte_distances(bytes >> n * 8, reference, IsMasked);
      result |= u64{fitted<u16>(sum + static_cast<u16>(sums >> n * 16), Clamps)} << n * 16;
    }
    return result;
  });
}

// The same with sums of 32 bits, which are too wide for a formula.
void wide_quad_sad(Wave& wave, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  WideLanes bytes;
  wave.wide_lanes(operands[1], Number::u64, bytes);
  Lanes spare;
  const Lanes references = wave.lanes(operands[2], Number::u32, spare);
  std::array<Lanes, 4> sums;
  for (int n = 0; n < 4; ++n) sums[n] = wave.lanes(operands[3], Number::u32, spare, n);
  for (int n = 0; n < 4; ++n) {
    for (const int lane : LanesOf(wave.exec())) {
      const i64 sum = byte_distances(bytes[lane] >> n * 8, references[lane], true) + sums[n][lane];
      wave.v[operands[0].index + n][lane] = fitted<u32>(sum, instruction.detail != 0);
    }
  }
}

void prepare_wide_quad_sad(Instruction& instruction, Syntax& syntax, const Isa&) {
  if (!instruction.operands[0].is_vector()) throw Unsupported();
  instruction.detail = syntax.flag("clamp");
}

template <class Byte>
const Formula* shift_and_pack() {
  return formula_of([](i32 low, i32 high, u32 count) -> u16 {
    const auto byte = [count](i32 value) {
      return static_cast<u8>(saturated<Byte>(shifted_right(value, count)));
    };
    return byte(low) | byte(high) << 8;
  });
}

}  // namespace kbench::emulator::alu::bytewise

void kbench::emulator::alu::add_bytewise(Table& table) {
  using namespace bytewise;
  add(table, "v_perm_b32", wide_formula_of([](u32 high, u32 low, u32 selectors) {
        return from_bytes([&](u32 n) { return selected_byte(high, low, byte_of(selectors, n)); });
      }));
  add(table, "v_lerp_u8", [](u32 a, u32 b, u32 rounds_up) {
    return from_bytes(
        [&](u32 n) { return (byte_of(a, n) + byte_of(b, n) + byte_of(rounds_up, n) % 2) / 2; });
  });
  add(table, "v_ashr_pk_i8_i32", shift_and_pack<i8>(), kKeepsHigh);
  add(table, "v_ashr_pk_u8_i32", shift_and_pack<u8>(), kKeepsHigh);

  add_sad(table, "v_sad_u8", [](u32 a, u32 b) { return byte_distances(a, b, false); });
  add_sad(table, "v_msad_u8", [](u32 a, u32 b) { return byte_distances(a, b, true); });
  add_sad(table, "v_sad_hi_u8", [](u32 a, u32 b) { return byte_distances(a, b, false) << 16; });
  add_sad(table, "v_sad_u32", [](u32 a, u32 b) { return distance(a, b); });
  add_sad(table, "v_sad_u16", [](u32 a, u32 b) {
    return distance(a & 0xffff, b & 0xffff) + distance(a >> 16, b >> 16);
  });
  add_clamped(table, "v_qsad_pk_u16_u8", quad_sad<false, false>(), quad_sad<false, true>());
  add_clamped(table, "v_mqsad_pk_u16_u8", quad_sad<true, false>(), quad_sad<true, true>());
  table.add("v_mqsad_u32_u8", {wide_quad_sad, prepare_wide_quad_sad});
}
