// Scalar instructions that read a wave's hardware registers and clocks, or set its MODE.
#include "launch/launch.h"
#include "parts.h"
#include "scalar_row.h"
#include "wave/float_mode.h"

namespace kbench::emulator::alu::wave_state {

enum Register : u8 {
  kMode = 1,
  kStatus = 2,
  kTrapStatus = 3,
  kHwId = 4,
  kPrivilegedState = 4,  // gfx12
  kMemoryBases = 15,
  kXccId = 20,
  kHwId1 = 23,
  kHwId2 = 24,
  kCycles = 29,
  kCyclesHigh = 30,
};

struct Field {
  u32 id;
  u32 offset;
  u32 width;

  [[nodiscard]] u32 mask() const { return field_of(~0U, 0, width) << offset; }
};

// Blocks take four compute units in turn, and a block's waves take four SIMDs.
u32 hardware_register(const Wave& wave, u32 id) {
  const auto index = static_cast<u32>(wave.index);
  const auto unit = static_cast<u32>(wave.block->number % 4);
  if (id == kMode) return wave.mode;
  if (id == kStatus) {
    const bool has_vcc = (wave.pair(kVcc) & wave.all_lanes()) != 0;
    const bool has_scc = wave.scc && wave.chip != Chip::gfx12;
    return (has_scc ? 1 : 0) | (wave.exec() == 0 ? 1 << 9 : 0) | (has_vcc ? 0 : 1 << 10) | 1 << 16;
  }
  if (wave.chip == Chip::gfx12) {
    if (id == kPrivilegedState) return wave.scc ? 1 << 9 : 0;
  } else {
    if (id == kTrapStatus) return 0;
    if (id == kMemoryBases) return kScratchAperture >> 48 | kLdsAperture >> 48 << 16;
  }
  if (is_rdna(wave.chip)) {
    if (id == kHwId1) return index / 4 | index % 4 << 8 | unit << 10;
    if (id == kHwId2) return 0;
    if (id == kCycles) return field_of(wave.clock(), 0, wave.chip == Chip::gfx11 ? 20 : 32);
    if (id == kCyclesHigh && wave.chip == Chip::gfx12) return wave.clock() >> 32;
  } else {
    if (id == kHwId) return index / 4 | index % 4 << 4 | unit << 8;
    if (id == kXccId && wave.chip != Chip::gfx90a) return 0;
  }
  throw Unsupported("hardware register " + std::to_string(id));
}

void get(Wave& wave, const Instruction& instruction) {
  const auto& field = instruction.get<Field>();
  wave.set_scalar(instruction.operands[0],
                  field_of(hardware_register(wave, field.id), field.offset, field.width));
}

void set_mode(Wave& wave, const Instruction& instruction) {
  const auto& field = instruction.get<Field>();
  const auto value = static_cast<u32>(wave.scalar(instruction.operands[0], Number::u32));
  const u32 changes = (wave.mode ^ value << field.offset) & field.mask();
  if ((changes & ~kSaturatingMode) > 0xff) {
    throw Unsupported("a change to MODE beyond rounding, denormals and FP16_OVFL");
  }
  wave.mode ^= changes;
}

void prepare_get(Instruction& instruction, Syntax& syntax, const Isa&) {
  require_scalars(instruction);
  syntax.ignore_modifiers();
  const auto bits = static_cast<u32>(syntax.encoding);
  instruction.details =
      Field{field_of(bits, 0, 6), field_of(bits, 6, 5), field_of(bits, 11, 5) + 1};
}

void prepare_set(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  prepare_get(instruction, syntax, isa);
  if (instruction.get<Field>().id != kMode || instruction.operand_count != 1) throw Unsupported();
}

// `detail` is where its four bits lie.
void prepare_mode_bits(Instruction& instruction, Syntax&, const Isa&) {
  require_scalars(instruction);
  instruction.details = Field{kMode, static_cast<u32>(instruction.detail), 4};
}

void read_clock(Wave& wave, const Instruction& instruction) {
  wave.set_scalar(instruction.operands[0], wave.clock());
}

void prepare_clock(Instruction& instruction, Syntax&, const Isa&) {
  if (!instruction.operands[0].is_scalar()) throw Unsupported();
  instruction.counter = Counter::scalar;
  instruction.has_late_result = true;
}

void prepare_message(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  if (syntax.word("sendmsg") != "MSG_RTN_GET_REALTIME") throw Unsupported();
  prepare_clock(instruction, syntax, isa);
}

}  // namespace kbench::emulator::alu::wave_state

void kbench::emulator::alu::add_wave_state(Table& table) {
  using namespace wave_state;
  table.add("s_getreg_b32", {get, prepare_get});
  table.add("s_setreg_b32 s_setreg_imm32_b32", {set_mode, prepare_set});
  table.add("s_round_mode", {set_mode, prepare_mode_bits, 0});
  table.add("s_denorm_mode", {set_mode, prepare_mode_bits, 4});
  table.add("s_memtime s_memrealtime", {read_clock, prepare_clock});
  table.add("s_sendmsg_rtn_b32 s_sendmsg_rtn_b64", {read_clock, prepare_message});
}
