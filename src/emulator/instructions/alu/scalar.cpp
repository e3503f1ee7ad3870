// The scalar unit's integer instructions.
#include "names.h"
#include "parts.h"
#include "relations.h"
#include "scalar_row.h"

namespace kbench::emulator::alu {

void require_scalars(const Instruction& instruction) {
  for (const Operand& operand : instruction.operands) {
    const bool is_modified = operand.neg || operand.abs || operand.part != Operand::Part::whole;
    if (operand.is_vector() || is_modified) throw Unsupported();
  }
}

void prepare_scalar(Instruction& instruction, Syntax&, const Isa&) {
  require_scalars(instruction);
  const i64 quirks = instruction.detail;
  if ((quirks & kSignedShort) != 0) {
    instruction.operands[1] = constant(static_cast<i16>(instruction.operands[1].value));
  }
  if ((quirks & kUpdates) != 0) instruction.insert(1, Operand(instruction.operands[0]));
  if ((quirks & kTakesConstant) != 0) instruction.append(constant(quirks >> kQuirkBits));
}

namespace scalar {

template <class Type>
Carried<Type> tested(Type value) {
  return {value, value != 0};
}

// SCC says that the result did not fit.
template <class Type>
Carried<Type> checked(i64 exact) {
  return {static_cast<Type>(exact), static_cast<Type>(exact) != exact};
}

u32 magnitude(u32 value) { return value >> 31 != 0 ? -value : value; }

void add_arithmetic(Table& table) {
  const auto sum = [](i32 a, i32 b) { return checked<i32>(i64{a} + b); };
  add_row(table, "s_add_i32 s_add_co_i32", sum);
  add_row(table, "s_addk_i32 s_addk_co_i32", sum, kUpdates | kSignedShort);
  add_row(table, "s_sub_i32 s_sub_co_i32", [](i32 a, i32 b) { return checked<i32>(i64{a} - b); });
  add_row(table, "s_add_u32 s_add_co_u32", [](u32 a, u32 b) { return checked<u32>(i64{a} + b); });
  add_row(table, "s_sub_u32 s_sub_co_u32", [](u32 a, u32 b) { return checked<u32>(i64{a} - b); });
  add_row(table, "s_addc_u32 s_add_co_ci_u32",
          [](u32 a, u32 b, bool carry) { return checked<u32>(i64{a} + b + carry); });
  add_row(table, "s_subb_u32 s_sub_co_ci_u32",
          [](u32 a, u32 b, bool borrow) { return checked<u32>(i64{a} - b - borrow); });
  for (int count = 1; count <= 4; ++count) {
    add_row(
        table, "s_lshl" + std::to_string(count) + "_add_u32",
        [](u32 a, u32 b, u32 by) { return checked<u32>(shifted_left(i64{a}, by % 8) + b); },
        with_constant(count));
  }
  add_row(table, "s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  add_row(table, "s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  add_row(table, "s_abs_i32", [](u32 a) { return tested(magnitude(a)); });
  add_row(table, "s_absdiff_i32", [](u32 a, u32 b) { return tested(magnitude(a - b)); });

  const auto product = [](u32 a, u32 b) { return a * b; };
  add_row(table, "s_mul_i32", product);
  add_row(table, "s_mulk_i32", product, kUpdates | kSignedShort);
  add_row(table, "s_mul_u64", [](u64 a, u64 b) { return a * b; });
}

template <class Type>
void add_comparisons(Table& table) {
  const auto compare = [](Type a, Type b, u32 which) { return holds(a, b, which); };
  for (u32 relations = kLess; relations <= (kGreater | kEqual); ++relations) {
    const std::string name = typed<Type>(kFloatComparisons[relations]);
    add_row(table, "s_cmp_" + name, compare, with_constant(relations));
    add_row(table, "s_cmpk_" + name, compare,
            with_constant(relations) | (std::is_signed_v<Type> ? kSignedShort : 0));
  }
}

template <class Type>
void add_by_sign(Table& table) {
  add_comparisons<Type>(table);
  add_row(table, typed<Type>("s_mul_hi"), [](Type a, Type b) { return high_product(a, b); });
  add_row(table, typed<Type>("s_min"), [](Type a, Type b) {
    return Carried<Type>{std::min(a, b), a < b};
  });
  add_row(table, typed<Type>("s_max"), [](Type a, Type b) {
    return Carried<Type>{std::max(a, b), a >= b};
  });
}

// EXEC is the second source and gets the result. The operand gets the old EXEC, or the new.
template <class Bits, bool SavesOld>
void update_exec(Wave& wave, const Instruction& instruction) {
  const auto source = static_cast<Bits>(wave.scalar(instruction.operands[1], number_of<Bits>()));
  const auto before = static_cast<Bits>(wave.pair(kExec));
  const Bits after =
      by_truth_table(static_cast<u32>(instruction.detail >> kQuirkBits), source, before);
  wave.set_scalar(Operand::scalar(kExec, sizeof(Bits) / 4), after);
  wave.set_scalar(instruction.operands[0], SavesOld ? before : after);
  wave.scc = after != 0;
}

template <class Bits>
void add_logic(Table& table) {
  constexpr std::array<std::pair<std::string_view, i64>, 10> kTruthTables{{
      {"s_and", 0b1000},
      {"s_or", 0b1110},
      {"s_xor", 0b0110},
      {"s_nand", 0b0111},
      {"s_nor", 0b0001},
      {"s_xnor", 0b1001},
      {"s_andn1 s_and_not0", 0b0010},
      {"s_andn2 s_and_not1", 0b0100},
      {"s_orn1 s_or_not0", 0b1011},
      {"s_orn2 s_or_not1", 0b1101},
  }};
  for (const auto& [names, truth] : kTruthTables) {
    add_row(
        table, untyped<Bits>(names),
        [](Bits a, Bits b, u32 which) { return tested(by_truth_table(which, a, b)); },
        with_constant(truth));
    table.add(untyped<Bits>(each_with(names, "_saveexec")),
              {update_exec<Bits, true>, prepare_scalar, truth << kQuirkBits});
    table.add(untyped<Bits>(each_with(names, "_wrexec")),
              {update_exec<Bits, false>, prepare_scalar, truth << kQuirkBits});
  }
  add_row(table, untyped<Bits>("s_not"), [](Bits a) { return tested(~a); });
}

// M0 is added to the number of the source register, of the result's, or in halves to both.
enum class Relative : u8 { source, result, both };

template <Relative Which>
void move_relative(Wave& wave, const Instruction& instruction) {
  const u32 m0 = wave.s[kM0];
  const auto moved = [](Operand operand, u32 by) {
    if (!operand.is_scalar() || u64{operand.index} + by + operand.count > kScalarRegisters) {
      throw Unsupported("M0 leads past the scalar registers");
    }
    operand.index = static_cast<u16>(operand.index + by);
    return operand;
  };
  Operand result = instruction.operands[0];
  Operand source = instruction.operands[1];
  if (Which != Relative::result) source = moved(source, Which == Relative::both ? m0 & 0x3ff : m0);
  if (Which != Relative::source) {
    result = moved(result, Which == Relative::both ? m0 >> 16 & 0x3ff : m0);
  }
  wave.set_scalar(result, wave.scalar(source, result.count > 1 ? Number::u64 : Number::u32));
}

template <class Bits>
void add_moves(Table& table) {
  const auto move = [](Bits a) { return a; };
  const auto move_if = [](Bits old, Bits a, bool scc) { return scc ? a : old; };
  add_row(table, untyped<Bits>("s_mov"), move);
  add_row(table, untyped<Bits>("s_cmov"), move_if, kUpdates);
  add_row(table, untyped<Bits>("s_cselect"), [](Bits a, Bits b, bool scc) { return scc ? a : b; });
  table.add(untyped<Bits>("s_movrels"), {move_relative<Relative::source>, prepare_scalar});
  table.add(untyped<Bits>("s_movreld"), {move_relative<Relative::result>, prepare_scalar});
  if constexpr (sizeof(Bits) == 4) {
    add_row(table, "s_movk_i32", move, kSignedShort);
    add_row(table, "s_cmovk_i32", move_if, kUpdates | kSignedShort);
    table.add("s_movrelsd_2_b32", {move_relative<Relative::both>, prepare_scalar});
  }
}

// Each `group` bits of the value become `copies` bits, which are set if any of those was.
u64 regrouped(u64 value, int group, int copies) {
  u64 result = 0;
  for (int n = 0; n < 64 / std::max(group, copies); ++n) {
    if (field_of(value, n * group, group) != 0) result |= field_mask<u64>(copies, n * copies);
  }
  return result;
}

template <class Bits>
void add_bit_operations(Table& table) {
  using Signed = std::make_signed_t<Bits>;
  const auto add_bits = [&](std::string_view names, auto row, i64 detail = 0) {
    add_row(table, untyped<Bits>(names), row, detail);
  };
  add_bits("s_lshl", [](Bits a, u32 count) { return tested(shifted_left(a, count)); });
  add_bits("s_lshr", [](Bits a, u32 count) { return tested(shifted_right(a, count)); });
  add_row(table, typed<Signed>("s_ashr"),
          [](Signed a, u32 count) { return tested(shifted_right(a, count)); });
  add_row(table, typed<Bits>("s_bfe"),
          [](Bits a, u32 field) { return tested(field_of(a, field, field >> 16 & 0x7f)); });
  add_row(table, typed<Signed>("s_bfe"),
          [](Signed a, u32 field) { return tested(field_of(a, field, field >> 16 & 0x7f)); });
  add_bits("s_bfm", [](u32 width, u32 at) { return field_mask<Bits>(width, at); });
  add_bits("s_brev", [](Bits a) { return reversed(a); });
  add_bits("s_wqm", [](Bits a) { return tested(static_cast<Bits>(regrouped(a, 4, 4))); });
  add_bits("s_quadmask", [](Bits a) { return tested(static_cast<Bits>(regrouped(a, 4, 1))); });

  const auto cleared = [](Bits a, u32 at) { return a & ~field_mask<Bits>(1, at); };
  const auto set = [](Bits a, u32 at) { return a | field_mask<Bits>(1, at); };
  add_bits("s_bitset0", cleared, kUpdates);
  add_bits("s_bitset1", set, kUpdates);
  add_bits("s_bitcmp0", [](Bits a, u32 at) { return field_of(a, at, 1) == 0; });
  add_bits("s_bitcmp1", [](Bits a, u32 at) { return field_of(a, at, 1) != 0; });

  add_bits("s_bcnt0_i32", [](Bits a) { return tested(std::popcount(~a)); });
  add_bits("s_bcnt1_i32", [](Bits a) { return tested(std::popcount(a)); });
  add_bits("s_ff0_i32", [](Bits a) { return trailing_zeros(~a); });
  add_bits("s_ff1_i32 s_ctz_i32", [](Bits a) { return trailing_zeros(a); });
  add_row(table, untyped<Bits>("s_flbit_i32") + " " + typed<Bits>("s_clz_i32"),
          [](Bits a) { return leading_zeros(a); });
  add_row(table, each_with("s_flbit_i32 s_cls_i32", sizeof(Bits) == 8 ? "_i64" : ""),
          [](Signed a) { return leading_signs(a); });
}

template <class Bits>
void add_by_width(Table& table) {
  add_logic<Bits>(table);
  add_moves<Bits>(table);
  add_bit_operations<Bits>(table);
}

void add_rows(Table& table) {
  add_arithmetic(table);
  add_by_sign<u32>(table);
  add_by_sign<i32>(table);
  add_by_width<u32>(table);
  add_by_width<u64>(table);
  add_row(table, "s_cmp_eq_u64", [](u64 a, u64 b) { return a == b; });
  add_row(table, "s_cmp_lg_u64", [](u64 a, u64 b) { return a != b; });
  add_row(table, "s_sext_i32_i8", [](i32 a) { return field_of(a, 0, 8); });
  add_row(table, "s_sext_i32_i16", [](i32 a) { return field_of(a, 0, 16); });
  add_row(table, "s_bitreplicate_b64_b32", [](u32 a) { return regrouped(a, 1, 2); });
  add_row(table, "s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  add_row(table, "s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; });
  add_row(table, "s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  add_row(table, "s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
}

}  // namespace scalar
}  // namespace kbench::emulator::alu

void kbench::emulator::add_scalar(Table& table) {
  alu::scalar::add_rows(table);
  alu::add_scalar_floats(table);
  alu::add_wave_state(table);
}
