#include "transfer.h"

namespace kbench::emulator::transfers {
namespace {

using Registers = std::array<Lanes, 5>;  // With one to spare, as an element may straddle two.

u64 element_at(const Registers& registers, int lane, int bit, int bits) {
  const u64 pair = registers[bit / 32][lane] | u64{registers[bit / 32 + 1][lane]} << 32;
  return pair >> bit % 32 & ((1U << bits) - 1);
}

void set_element(Registers& registers, int lane, int bit, u64 value) {
  const u64 pair = value << bit % 32;
  registers[bit / 32][lane] |= static_cast<u32>(pair);
  registers[bit / 32 + 1][lane] |= static_cast<u32>(pair >> 32);
}

}  // namespace

// A group of lanes reads a tile row by row, and each lane gets a column. A tile has 16 columns on
// CDNA and 8 on RDNA, where the upper half of a wave of 64 reads nothing and gets the later rows.
void load_transposed(Wave& wave, const Instruction& instruction) {
  if (wave.exec() == 0) return;
  if (wave.exec() != wave.all_lanes()) throw Unsupported("with inactive lanes");
  const Shape shape = Shape::of(instruction);
  const int bits = shape.element_bits;
  const int per_lane = 8 * shape.bytes / bits;
  const int columns = shape.space == Space::lds ? 16 : 8;
  const int readers = shape.space == Space::lds ? wave.size : 32;
  const int rows = per_lane * readers / wave.size;

  Registers read{}, turned{};
  gather(wave, instruction, ~u64{0} >> (kMostLanes - readers), read.data());
  for (int lane = 0; lane < wave.size; ++lane) {
    const int column = lane % columns;
    for (int row = 0; row < rows; ++row) {
      const int place = (lane / readers * rows + row) * columns + column;
      const int reader = lane % readers - column + place / per_lane;
      set_element(turned, lane, row * bits,
                  element_at(read, reader, place % per_lane * bits, bits));
    }
  }
  for (int nth = 0; nth < rows * bits / 32; ++nth) {
    wave.set_lanes(instruction.operands[0].index + nth, turned[nth], wave.exec());
  }
}

}  // namespace kbench::emulator::transfers
