#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "code/chip.h"
#include "code/instruction.h"
#include "lanes.h"
#include "memory/wave_order.h"
#include "waits.h"

namespace kbench::emulator {

struct Block;
class Launch;

constexpr u32 kIeeeMode = 1U << 9, kIndexingMode = 1U << 27;  // Bits of MODE.

// A constant's bits as that type.
u64 constant_bits(const Operand& operand, Number number);

// The state of one wave. Any operand that the reader accepts is within its registers, with
// kWidestOperand to spare, so a row need not check an operand's width to be safe.
class Wave {
 public:
  enum class State : u8 { running, yielding, at_barrier, ended };

  Chip chip = Chip::gfx942;
  int size = kMostLanes;
  State state = State::running;
  const Instruction* next = nullptr;

  bool scc = false;
  u32 mode = 0;  // The MODE register: rounding in bits 0 to 3, and denormals in 4 to 7.
  std::array<u32, kScalarRegisters + kWidestOperand> s{};
  alignas(64) std::array<Lanes, kVectorRegisters + kWidestOperand> v;

  Launch* launch = nullptr;
  Block* block = nullptr;
  int index = 0;                          // In its block.
  std::vector<const Instruction*> calls;  // That have not returned.
  std::vector<std::byte> scratch;         // Each lane's private segment in turn.
  Waits waits;
  bool flat_went_to_lds = false;  // In the last flat access.
  WaveOrder order;

  [[nodiscard]] u64 all_lanes() const { return ~u64{0} >> (kMostLanes - size); }
  [[nodiscard]] u64 pair(int first) const { return s[first] | u64{s[first + 1]} << 32; }
  [[nodiscard]] u64 exec() const { return pair(kExec) & all_lanes(); }
  // A scalar register, or two, with a bit for each lane.
  [[nodiscard]] Operand mask_operand(int first) const { return Operand::scalar(first, size / 32); }

  // Any operand but a vector register, without its neg, abs or part. `none` is 0.
  [[nodiscard]] u64 scalar(const Operand& operand, Number number) const {
    if (!operand.is_scalar()) return other_scalar(operand, number);
    if (number == Number::bit) return pair(operand.index) & all_lanes();
    return bits_in(number) == 64 ? pair(operand.index) : s[operand.index];
  }
  // Writes one register or two, as the operand has them, and nothing to `null`.
  void set_scalar(const Operand& operand, u64 value) {
    if (!operand.is_scalar()) return;
    s[operand.index] = static_cast<u32>(value);
    if (operand.count > 1) s[operand.index + 1] = static_cast<u32>(value >> 32);
  }

  // The nth register of any operand, without its modifiers. `spare` holds it if it is no vector.
  const Lanes& lanes(const Operand& operand, Number number, Lanes& spare, int nth = 0) const;
  // A pair of registers, or a constant.
  void wide_lanes(const Operand& operand, Number number, WideLanes& into) const;
  void set_lanes(int vgpr, const Lanes& values, u64 mask);
  void set_wide_lanes(int vgpr, const WideLanes& values, u64 mask);

  // Where the instruction lies, as s_getpc_b64 counts.
  [[nodiscard]] u64 address_of(const Instruction& instruction) const;
  // Rises with each instruction that any wave executes: the stand-in for every clock.
  [[nodiscard]] u64 clock() const;

 private:
  [[nodiscard]] u64 other_scalar(const Operand& operand, Number number) const;
};

}  // namespace kbench::emulator
