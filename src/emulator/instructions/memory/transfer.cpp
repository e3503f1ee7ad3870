#include "transfer.h"

#include <algorithm>

namespace kbench::emulator::transfers {
namespace {

constexpr Lanes kZeros{};

// Shapes a load of 1 or 2 bytes, given what its register held.
void extend(const Wave& wave, const Shape& shape, Lanes& values, const Lanes& before) {
  if (shape.is_signed) {
    for (u32& value : values) value = sign_extended(value, shape.bytes);
  }
  if (shape.half == Part::whole) return;
  const int shift = shape.half == Part::word1 ? 16 : 0;
  // With ECC, which Instinct cards have, memory writes whole registers.
  const u32 kept = is_rdna(wave.chip) ? ~(0xffffU << shift) : 0;
  for (int lane = 0; lane < kMostLanes; ++lane) {
    values[lane] = (values[lane] & 0xffff) << shift | (before[lane] & kept);
  }
}

void load_whole(Wave& wave, const Instruction& instruction) {
  gather(wave, instruction, wave.exec(), &wave.v[instruction.operands[0].index]);
}

void load_narrow(Wave& wave, const Instruction& instruction) {
  const int result = instruction.operands[0].index;
  Lanes values{};
  gather(wave, instruction, wave.exec(), &values);
  extend(wave, Shape::of(instruction), values, wave.v[result]);
  wave.set_lanes(result, values, wave.exec());
}

// Each lane has a slot from M0 on: a dword even for fewer bytes, and four dwords even for three.
void load_to_lds(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  std::array<Lanes, 4> values{};
  gather(wave, instruction, wave.exec(), values.data());
  extend(wave, transfer.shape, values[0], kZeros);

  Access slots{Space::lds, wave.exec(), std::max<u32>(transfer.shape.bytes, 4), {}};
  const u64 start =
      (wave.s[kM0] & (wave.chip == Chip::gfx950 ? 0x3ffff : 0xffff)) + transfer.offset;
  const u64 step = std::bit_ceil(slots.bytes);
  for (int lane = 0; lane < kMostLanes; ++lane) slots.addresses[lane] = start + step * lane;
  store_when_loaded(wave, instruction, slots, values.data());
}

void scatter(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  Pieces pieces;
  transfer.locate(wave, transfer, pieces);
  const Lanes* from = &wave.v[transfer.data.index];
  Lanes high;
  if (transfer.shape.half == Part::word1) {
    std::ranges::transform(*from, high.begin(), [](u32 value) { return value >> 16; });
    from = &high;
  }
  for (const Access& piece : pieces.all()) {
    store(wave, instruction, piece, from);
    from = transfer.shape.is_pair() ? &wave.v[transfer.other.index] : from + 1;
  }
}

void read_data(const Wave& wave, const Operand& operand, u32 bytes, WideLanes& into) {
  if (operand.is_none()) return into.fill(0);
  if (bytes == 8) return wave.wide_lanes(operand, Number::u64, into);
  std::ranges::copy(wave.v[operand.index], into.begin());
}

void write_result(Wave& wave, int vgpr, u32 bytes, const WideLanes& values) {
  if (bytes == 8) return wave.set_wide_lanes(vgpr, values, wave.exec());
  for (const int lane : LanesOf(wave.exec())) wave.v[vgpr][lane] = static_cast<u32>(values[lane]);
}

void update_lanes(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  const u32 bytes = transfer.shape.bytes;
  Pieces pieces;
  transfer.locate(wave, transfer, pieces);
  Update change;
  change.combine = transfer.combine;
  read_data(wave, transfer.data, bytes, change.data);
  read_data(wave, transfer.other, bytes, change.other);
  int result = transfer.result.index;
  for (const Access& piece : pieces.all()) {
    WideLanes old{};
    update(wave, instruction, piece, change, old);
    if (instruction.has_late_result) write_result(wave, result, bytes, old);
    result += registers_for(bytes);
    change.data = change.other;
  }
}

// ds_append and ds_consume: one atomic for the wave, whose result every active lane gets.
void count_lanes(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  const u64 lanes = wave.exec();
  if (lanes == 0) return;
  // LLVM puts the address in M0, which AMD's manuals say that LDS ignores.
  if (wave.s[kM0] != 0) throw Unsupported("with M0 other than 0");
  const int first = std::countr_zero(lanes);
  Access counter{Space::lds, u64{1} << first, 4, {}};
  counter.addresses[first] = transfer.offset;
  Update change{transfer.combine, {}, {}};
  change.data[first] = std::popcount(lanes);
  WideLanes old{};
  update(wave, instruction, counter, change, old);
  for (const int lane : LanesOf(lanes)) {
    wave.v[transfer.result.index][lane] = static_cast<u32>(old[first]);
  }
}

Execute executor_of(const Shape& shape) {
  switch (shape.action) {
    case Action::store:
      return scatter;
    case Action::update:
      return update_lanes;
    case Action::load_to_lds:
      return load_to_lds;
    case Action::load_transposed:
      return load_transposed;
    case Action::count_lanes:
      return count_lanes;
    default:
      return shape.is_signed || shape.half != Part::whole ? load_narrow : load_whole;
  }
}

void add_lanes_to(u64 base, const Lanes& low, const Lanes& high, int lanes,
                  u64* __restrict addresses) {
  for (int lane = 0; lane < (lanes & ~31); ++lane) {
    addresses[lane] = base + (low[lane] | u64{high[lane]} << 32);
  }
}

}  // namespace

void locate_linearly(const Wave& wave, const Transfer& transfer, Pieces& pieces) {
  static constexpr Lanes kDwords = [] {
    Lanes offsets{};
    for (u32 lane = 0; lane < kMostLanes; ++lane) offsets[lane] = 4 * lane;
    return offsets;
  }();
  const Shape& shape = transfer.shape;
  const Operand& address = transfer.address;
  u64 base = 0;
  if (!transfer.base.is_none()) {
    base = wave.scalar(transfer.base, shape.space == Space::global ? Number::u64 : Number::u32);
    if (shape.space == Space::lds) base &= 0xffff;
  }
  const Lanes& implied = shape.addressing == Addressing::by_lane ? kDwords : kZeros;
  const Lanes& low = address.is_vector() ? wave.v[address.index] : implied;
  const Lanes& high = address.count > 1 ? wave.v[address.index + 1] : kZeros;
  const auto add_piece = [&](i64 offset) {
    Access& piece = pieces.add(shape.space, wave.exec(), shape.bytes);
    kWide<add_lanes_to>(base + offset, low, high, wave.size, piece.addresses.data());
  };
  add_piece(transfer.offset);
  if (shape.is_pair()) add_piece(transfer.second_offset);
}

void gather(Wave& wave, const Instruction& instruction, u64 lanes, Lanes* into) {
  const auto& transfer = instruction.get<Transfer>();
  Pieces pieces;
  transfer.locate(wave, transfer, pieces);
  for (Access& piece : pieces.all()) {
    piece.lanes &= lanes;
    load(wave, instruction, piece, into);
    for (const Lanes* end = into + registers_for(piece.bytes); into != end; ++into) {
      for (const int lane : LanesOf(lanes & ~piece.lanes)) (*into)[lane] = 0;
    }
  }
}

void finish(Instruction& instruction, const Transfer& transfer) {
  instruction.execute = executor_of(transfer.shape);
  instruction.role = role_of(transfer.shape.action);
  instruction.has_late_result = !transfer.result.is_none();
  instruction.details = transfer;
}

}  // namespace kbench::emulator::transfers
