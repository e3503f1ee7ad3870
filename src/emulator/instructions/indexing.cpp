// Vector registers that are picked at run time, as for a local array that the compiler keeps in
// them.
#include "wave/indexing.h"

#include "wave/modifiers.h"

namespace kbench::emulator {
namespace indexing {

constexpr u32 kIndexBits = 0xff, kChoiceShift = 12, kChoiceBits = 0xf << kChoiceShift;
constexpr u32 kFirstSource = 1, kResult = 8;

// Beyond the registers, hardware reads v0 and drops a write. A compiler may count on that.
void shift(Operand& operand, u32 by, int beyond) {
  if (!operand.is_vector()) return;
  const u64 index = u64{operand.index} + by;
  operand.index = static_cast<u16>(index + operand.count <= kFirstAgpr ? index : beyond);
}

void run_shifted(Wave& wave, Instruction instruction, u32 chosen, u32 source_by, u32 result_by) {
  if ((chosen & kResult) != 0) shift(instruction.operands[0], result_by, kSpareVgpr);
  for (int i = 0; i < 3; ++i) {
    if ((chosen & kFirstSource << i) == 0) continue;
    shift(instruction.operands[instruction.get<Modifiers>().first_source + i], source_by, 0);
  }
  const u32 mode = std::exchange(wave.mode, wave.mode & ~kIndexingMode);
  run_lanewise(wave, instruction);
  wave.mode = mode;
}

template <u32 Chosen>
void move_relative(Wave& wave, const Instruction& instruction) {
  run_shifted(wave, instruction, Chosen, wave.s[kM0], wave.s[kM0]);
}

void move_by_two_indices(Wave& wave, const Instruction& instruction) {
  run_shifted(wave, instruction, kFirstSource | kResult, wave.s[kM0] & 0x3ff,
              wave.s[kM0] >> 16 & 0x3ff);
}

void set_index(Wave& wave, const Instruction& instruction) {
  const auto index = static_cast<u32>(wave.scalar(instruction.operands[0], Number::u32));
  wave.s[kM0] = (wave.s[kM0] & ~kIndexBits) | (index & kIndexBits);
}

void set_choice(Wave& wave, const Instruction& instruction) {
  wave.s[kM0] = (wave.s[kM0] & ~kChoiceBits) | static_cast<u32>(instruction.detail) << kChoiceShift;
}

void turn_on(Wave& wave, const Instruction& instruction) {
  set_index(wave, instruction);
  set_choice(wave, instruction);
  wave.mode |= kIndexingMode;
}

// `detail` is where the encoding has the choice.
void read_choice(Instruction& instruction, Syntax& syntax, const Isa&) {
  instruction.detail = static_cast<i64>(syntax.encoding >> instruction.detail & 0xf);
  syntax.ignore_modifiers();
}

}  // namespace indexing

void run_indexed(Wave& wave, const Instruction& instruction) {
  using namespace indexing;
  const u32 index = wave.s[kM0] & kIndexBits;
  run_shifted(wave, instruction, wave.s[kM0] >> kChoiceShift, index, index);
}

void add_indexing(Table& table) {
  using namespace indexing;
  const Formula* copy = formula_of([](u32 a) { return a; });
  table.add("v_movrels_b32", {move_relative<kFirstSource>, prepare_lanewise, 0, copy});
  table.add("v_movreld_b32", {move_relative<kResult>, prepare_lanewise, 0, copy});
  table.add("v_movrelsd_b32", {move_relative<kFirstSource | kResult>, prepare_lanewise, 0, copy});
  table.add("v_movrelsd_2_b32", {move_by_two_indices, prepare_lanewise, 0, copy});
  table.add("s_set_gpr_idx_on", {turn_on, read_choice, 8});
  table.add("s_set_gpr_idx_mode", {set_choice, read_choice, 0});
  table.add("s_set_gpr_idx_idx", {set_index});
  table.add("s_set_gpr_idx_off",
            {[](Wave& wave, const Instruction&) { wave.mode &= ~kIndexingMode; }});
}

}  // namespace kbench::emulator
