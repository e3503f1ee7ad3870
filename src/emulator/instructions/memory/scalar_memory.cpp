#include <algorithm>

#include "transfer.h"

// s_load, s_store and s_atomic, by address or through a buffer's descriptor.
namespace kbench::emulator::transfers {
namespace {

constexpr int kMostDwords = 16;

// Lane 0's access, with only those bytes that are in a buffer's range.
void aim(const Wave& wave, const Transfer& transfer, Access& access) {
  const u32 bytes = transfer.shape.bytes;
  const u32 unit = std::min(bytes, 4U);
  const u64 aligned = ~u64{unit - 1};
  u64 offset = transfer.offset;
  if (!transfer.scalar_offset.is_none()) offset += wave.scalar(transfer.scalar_offset, Number::u32);
  access.space = transfer.shape.space;
  access.lanes = 1;
  access.bytes = bytes;
  if (transfer.base.count < 4) {
    access.addresses[0] = (wave.pair(transfer.base.index) + offset) & aligned;
    return;
  }
  const Extent extent = scalar_extent(wave, transfer.base);
  offset &= aligned;
  const u64 room = (extent.bytes - std::min(extent.bytes, offset)) & aligned;
  access.addresses[0] = (extent.base & aligned) + offset;
  access.bytes = static_cast<u32>(std::min<u64>(bytes, room));
}

void load_scalars(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  Access access;
  aim(wave, transfer, access);
  std::array<Lanes, kMostDwords> values;
  for (Lanes& value : values) value[0] = 0;
  if (access.bytes != 0) load(wave, instruction, access, values.data());
  u32* result = &wave.s[transfer.data.index];
  for (int nth = 0; nth < registers_for(transfer.shape.bytes); ++nth) result[nth] = values[nth][0];
  if (transfer.shape.is_signed) *result = sign_extended(*result, transfer.shape.bytes);
}

void store_scalars(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  Access access;
  aim(wave, transfer, access);
  std::array<Lanes, 4> values{};
  for (int nth = 0; nth < 4; ++nth) values[nth][0] = wave.s[transfer.data.index + nth];
  if (access.bytes != 0) store(wave, instruction, access, values.data());
}

void update_scalar(Wave& wave, const Instruction& instruction) {
  const auto& transfer = instruction.get<Transfer>();
  Access access;
  aim(wave, transfer, access);
  const int first = transfer.data.index;
  const int count = registers_for(transfer.shape.bytes);
  const auto read = [&](int index) { return count == 2 ? wave.pair(index) : wave.s[index]; };
  const Update change{transfer.combine, {read(first)}, {read(first + count)}};
  WideLanes old{};
  if (access.bytes == transfer.shape.bytes) update(wave, instruction, access, change, old);
  if (instruction.has_late_result) wave.set_scalar(Operand::scalar(first, count), old[0]);
}

// Data or result, base, offset.
void prepare_scalar(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  Transfer transfer{.shape = Shape::of(instruction), .offset = read_offset(syntax)};
  const Action action = transfer.shape.action;
  OperandReader operands(instruction);
  transfer.data = operands.scalar();
  transfer.base = operands.scalar();
  const Operand offset = operands.uniform();
  operands.expect_end();
  if (offset.is_constant()) {
    transfer.offset += static_cast<i32>(constant_bits(offset, Number::i32));
  } else {
    transfer.scalar_offset = offset;
  }

  const bool returns = read_cache_policy(instruction, syntax, isa.chip, action);
  if (action == Action::update) {
    transfer.combine = atomics().at(transfer.shape.atomic).combine;
    instruction.execute = update_scalar;
    instruction.has_late_result = returns;
    if (returns) return_in_data(instruction, transfer.shape.bytes);
  } else {
    instruction.execute = action == Action::load ? load_scalars : store_scalars;
    instruction.has_late_result = action == Action::load;
  }
  instruction.role = role_of(action);
  instruction.counter = Counter::scalar;
  instruction.details = transfer;
}

}  // namespace

void add_scalar_memory(Table& table) {
  const auto row = [&](const std::string& name, Shape shape) {
    if (shape.action == Action::load) shape.space = Space::scalar;
    table.add("s_" + name + " s_buffer_" + name, shape.with(prepare_scalar));
  };
  for (const int dwords : {1, 2, 3, 4, 8, kMostDwords}) {
    const auto bytes = static_cast<u8>(4 * dwords);
    const std::string width = dwords == 1 ? "dword" : "dwordx" + std::to_string(dwords);
    row("load_b" + std::to_string(32 * dwords), {.bytes = bytes});
    row("load_" + width, {.bytes = bytes});
    if (dwords <= 4) row("store_" + width, {.action = Action::store, .bytes = bytes});
  }
  row("load_u8", {.bytes = 1});
  row("load_i8", {.bytes = 1, .is_signed = true});
  row("load_u16", {.bytes = 2});
  row("load_i16", {.bytes = 2, .is_signed = true});

  if (is_rdna(table.chip)) return;
  for (Shape shape{.action = Action::update}; const Atomic& atomic : atomics()) {
    shape.bytes = atomic.bytes;
    for (const std::string& name : atomic.names) row("atomic_" + name, shape);
    ++shape.atomic;
  }
}

}  // namespace kbench::emulator::transfers
