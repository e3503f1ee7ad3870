#include "transfer.h"

// global_*, flat_*, scratch_* and buffer_*.
namespace kbench::emulator::transfers {
namespace {

// What follows load_ or store_, on CDNA and on RDNA.
struct Width {
  std::string_view cdna;
  std::string_view rdna;
  u8 bytes;
  bool is_signed = false;
};
constexpr Width kWholeWidths[] = {
    {"dword", "b32", 4}, {"dwordx2", "b64", 8}, {"dwordx3", "b96", 12}, {"dwordx4", "b128", 16}};
constexpr Width kNarrowLoads[] = {
    {"ubyte", "u8", 1}, {"sbyte", "i8", 1, true}, {"ushort", "u16", 2}, {"sshort", "i16", 2, true}};
constexpr Width kHalfLoads[] = {{"ubyte", "u8", 1}, {"sbyte", "i8", 1, true}, {"short", "b16", 2}};
constexpr Width kNarrowStores[] = {{"byte", "b8", 1}, {"short", "b16", 2}};

// What the row and the modifiers say, before any operand is read.
struct Start {
  Transfer transfer;
  bool has_result;
  bool has_data;
};

Start start(Instruction& instruction, Syntax& syntax, Chip chip) {
  Shape shape = Shape::of(instruction);
  if (shape.action == Action::load && shape.half == Part::whole && syntax.flag("lds")) {
    shape.action = Action::load_to_lds;
  }
  const bool is_update = shape.action == Action::update;
  const bool returns = read_cache_policy(instruction, syntax, chip, shape.action);
  const bool has_data = is_update || shape.action == Action::store;
  const bool has_result = is_update ? returns : !has_data && shape.action != Action::load_to_lds;

  const bool counts_as_store = is_rdna(chip) && has_data && !has_result;
  if (shape.space == Space::flat) {
    instruction.counter = counts_as_store ? Counter::flat_store : Counter::flat;
  } else {
    instruction.counter = counts_as_store ? Counter::store : Counter::load;
  }
  return {{.shape = shape, .offset = read_offset(syntax)}, has_result, has_data};
}

// A compare-and-swap has what it expects in the registers after its data.
void choose_atomic(Transfer& transfer, Chip chip) {
  if (transfer.shape.action != Action::update) return;
  const Atomic& atomic = atomics().at(transfer.shape.atomic);
  const bool flushes = chip == Chip::gfx90a && atomic.names.front() == "add_f32";
  transfer.combine = flushes ? add_f32_without_denormals : atomic.combine;
  if (atomic.has_other) {
    transfer.other = transfer.data;
    transfer.other.index += registers_for(atomic.bytes);
  }
}

// [result,] address, [data,] base. `flat` has no base, and addtid no address.
void prepare_addressed(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  auto [transfer, has_result, has_data] = start(instruction, syntax, isa.chip);
  OperandReader operands(instruction);
  if (has_result) transfer.result = operands.vector();
  if (transfer.shape.addressing == Addressing::plain) transfer.address = operands.vector_or_off();
  if (has_data) transfer.data = operands.vector();
  if (transfer.shape.space != Space::flat) transfer.base = operands.uniform();
  operands.expect_end();
  if (transfer.shape.action == Action::load_transposed) {
    // The text has the registers of a wave of 32, whatever the wave's size.
    instruction.operands[0].count = static_cast<u8>(transfer.shape.bytes * 8 / isa.wave_size);
  }
  choose_atomic(transfer, isa.chip);
  finish(instruction, transfer);
}

// [data or result,] index and offset, descriptor, scalar offset.
void prepare_buffer(Instruction& instruction, Syntax& syntax, const Isa& isa) {
  auto [transfer, has_result, has_data] = start(instruction, syntax, isa.chip);
  OperandReader operands(instruction);
  if (has_result || has_data) transfer.data = operands.vector();
  if (has_result) transfer.result = transfer.data;
  const bool has_index = syntax.flag("idxen");
  const bool has_offset = syntax.flag("offen");
  const Operand first = has_index || has_offset ? operands.vector() : operands.vector_or_off();
  if (has_index) transfer.index = first;
  if (has_offset) transfer.address = Operand::vector(first.index + (has_index ? 1 : 0));
  transfer.base = operands.scalar();
  transfer.scalar_offset = operands.uniform();
  operands.expect_end();
  if (has_result && has_data) return_in_data(instruction, transfer.shape.bytes);
  transfer.locate = locate_in_buffer;
  choose_atomic(transfer, isa.chip);
  finish(instruction, transfer);
}

void add_segment(Table& table, const std::string& segment, Space space, Prepare prepare) {
  const auto add_widths = [&](const std::string& verb, Action action, std::span<const Width> widths,
                              Part half = Part::whole) {
    const std::string d16 = half == Part::whole ? "" : half == Part::word0 ? "_d16" : "_d16_hi";
    for (const Width& width : widths) {
      std::string name = segment + verb;
      if (is_rdna(table.chip)) {
        name.append(d16).append("_").append(width.rdna);
      } else {
        name.append("_").append(width.cdna).append(d16);
      }
      const Shape shape{action, width.bytes, width.is_signed, half, {}, 0, 0, space};
      table.add(name, shape.with(prepare));
    }
  };
  for (const auto widths : {std::span(kWholeWidths), std::span(kNarrowLoads)}) {
    add_widths("_load", Action::load, widths);
    if (has_scope_bits(table.chip)) add_widths("_load_lds", Action::load_to_lds, widths);
  }
  add_widths("_load", Action::load, kHalfLoads, Part::word0);
  add_widths("_load", Action::load, kHalfLoads, Part::word1);
  add_widths("_store", Action::store, kWholeWidths);
  add_widths("_store", Action::store, kNarrowStores);
  add_widths("_store", Action::store, kNarrowStores, Part::word1);

  if (space == Space::scratch) return;
  const std::string prefix = segment + "_atomic_";
  for (Shape shape{.action = Action::update, .space = space}; const Atomic& atomic : atomics()) {
    shape.bytes = atomic.bytes;
    for (const std::string& name : atomic.names) table.add(prefix + name, shape.with(prepare));
    ++shape.atomic;
  }
}

}  // namespace
}  // namespace kbench::emulator::transfers

namespace kbench::emulator {

void add_memory(Table& table) {
  using namespace transfers;
  add_scalar_memory(table);
  add_segment(table, "global", Space::global, prepare_addressed);
  add_segment(table, "flat", Space::flat, prepare_addressed);
  add_segment(table, "scratch", Space::scratch, prepare_addressed);
  add_segment(table, "buffer", Space::global, prepare_buffer);

  const auto row = [&](std::string_view names, const Shape& shape) {
    table.add(names, shape.with(prepare_addressed));
  };
  row("global_load_addtid_b32", {.addressing = Addressing::by_lane});
  row("global_store_addtid_b32", {.action = Action::store, .addressing = Addressing::by_lane});
  row("global_load_tr_b64", {.action = Action::load_transposed, .bytes = 8, .element_bits = 8});
  row("global_load_tr_b128", {.action = Action::load_transposed, .bytes = 16, .element_bits = 16});
}

}  // namespace kbench::emulator
