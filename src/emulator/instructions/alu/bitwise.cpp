// The vector unit's moves, logic, shifts and bit fields.
#include "bits.h"
#include "names.h"
#include "parts.h"

namespace kbench::emulator::alu::bitwise {

void swap(Wave& wave, const Instruction& instruction) {
  const Operand& first = instruction.operands[0];
  const Operand& second = instruction.operands[1];
  const auto mask = static_cast<u32>(instruction.detail);
  const int first_shift = first.part == Operand::Part::word1 ? 16 : 0;
  const int second_shift = second.part == Operand::Part::word1 ? 16 : 0;
  for (const int lane : LanesOf(wave.exec())) {
    u32& a = wave.v[first.index][lane];
    u32& b = wave.v[second.index][lane];
    const u32 difference = (a >> first_shift ^ b >> second_shift) & mask;
    a ^= difference << first_shift;
    b ^= difference << second_shift;
  }
}

void prepare_swap(Instruction& instruction, Syntax&, const Isa&) {
  if (!instruction.operands[0].is_vector() || !instruction.operands[1].is_vector()) {
    throw Unsupported();
  }
}

// The truth table becomes a fourth source.
void prepare_bitop3(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  instruction.append(constant(syntax.number("bitop3").value_or(0)));
  prepare_lanewise(instruction, syntax, isa);
}

template <class Type>
void add_logic(Table& table) {
  add(table, untyped<Type>("v_not"), [](Type a) -> Type { return ~a; });
  add(table, untyped<Type>("v_and"), [](Type a, Type b) -> Type { return a & b; });
  add(table, untyped<Type>("v_or"), [](Type a, Type b) -> Type { return a | b; });
  add(table, untyped<Type>("v_xor"), [](Type a, Type b) -> Type { return a ^ b; });
  add(table, untyped<Type>("v_cndmask"),
      wide_formula_of([](Type a, Type b, bool takes_b) { return takes_b ? b : a; }),
      kReadsVcc | kFloatSigns);
  const Formula* bitop3 = formula_of([](Type a, Type b, Type c, u32 truth) -> Type {
    return (a & by_truth_table<u32>(truth >> 4, b, c)) | (~a & by_truth_table<u32>(truth, b, c));
  });
  table.add(untyped<Type>("v_bitop3"), {run_lanewise, prepare_bitop3, kKeepsHigh, bitop3});
  table.add(untyped<Type>("v_swap"), {swap, prepare_swap, std::numeric_limits<Type>::max()});
}

template <class Type, class Count>
void add_shifts(Table& table) {
  using Signed = std::make_signed_t<Type>;
  add(table, untyped<Type>("v_lshlrev"),
      wide_formula_of([](Count count, Type a) { return shifted_left(a, count); }));
  add(table, untyped<Type>("v_lshrrev"),
      wide_formula_of([](Count count, Type a) { return shifted_right(a, count); }));
  add(table, typed<Signed>("v_ashrrev"),
      wide_formula_of([](Count count, Signed a) { return shifted_right(a, count); }));
}

u32 aligned(u32 high, u32 low, u32 count) {
  return shifted_right(low, count) | shifted_left(high << 1, ~count);
}

void add_fields(Table& table) {
  add(table, "v_bfe_u32",
      wide_formula_of([](u32 a, u32 at, u32 width) { return field_of(a, at, width % 32); }));
  add(table, "v_bfe_i32",
      wide_formula_of([](i32 a, u32 at, u32 width) { return field_of(a, at, width % 32); }));
  add(table, "v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  add(table, "v_bfm_b32", [](u32 width, u32 at) { return field_mask<u32>(width, at); });
  add(table, "v_bfrev_b32", [](u32 a) { return reversed(a); });
  add(table, "v_alignbit_b32",
      wide_formula_of([](u32 a, u32 b, u32 bits) { return aligned(a, b, bits); }));
  add(table, "v_alignbyte_b32", [](u32 a, u32 b, u32 bytes) { return aligned(a, b, bytes * 8); });
  add(table, "v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  add(table, "v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailing_zeros(a); });
  add(table, "v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leading_zeros(a); });
  add(table, "v_ffbh_i32 v_cls_i32", [](i32 a) { return leading_signs(a); });
}

}  // namespace kbench::emulator::alu::bitwise

void kbench::emulator::alu::add_bitwise(Table& table) {
  using namespace bitwise;
  table.add("v_nop v_pipeflush v_clrexcp", {[](Wave&, const Instruction&) {}});
  add(table, "v_mov_b16", [](u16 a) { return a; });
  add(table, "v_mov_b32 v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32",
      [](u32 a) { return a; });
  add(table, "v_mov_b64", [](u64 a) { return a; });

  add(table, "v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  add(table, "v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  add(table, "v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  add(table, "v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  add(table, "v_lshl_or_b32",
      wide_formula_of([](u32 a, u32 count, u32 c) { return shifted_left(a, count) | c; }));
  // One step of a linear-feedback shift register.
  add(table, "v_prng_b32", [](u32 a) { return a << 1 ^ (a >> 31) * 197; });

  add_logic<u16>(table);
  add_logic<u32>(table);
  add_shifts<u16, u16>(table);
  add_shifts<u32, u32>(table);
  add_shifts<u64, u32>(table);
  add_fields(table);
}
