#include "transfer.h"

namespace kbench::emulator::transfers {
namespace {

// [result,] [address,] [data, [other]]
template <bool HasResult>
void prepare_lds(Instruction& instruction, Syntax& syntax, const Isa&) {
  const Shape shape = Shape::of(instruction);
  const bool is_update = shape.action == Action::update;
  const Atomic& atomic = atomics().at(shape.atomic);
  Transfer transfer{.shape = shape, .combine = atomic.combine};

  OperandReader operands(instruction);
  if (HasResult) transfer.result = operands.vector();
  if (shape.addressing == Addressing::by_lane) {
    transfer.base = Operand::scalar(kM0);
  } else if (shape.action != Action::count_lanes) {
    transfer.address = operands.vector();
  }
  if (is_update || shape.action == Action::store) {
    transfer.data = operands.vector();
    if (shape.is_pair() || (is_update && atomic.has_other)) transfer.other = operands.vector();
  }
  operands.expect_end();

  if (shape.is_pair()) {
    const i64 unit = shape.addressing == Addressing::pair ? shape.bytes : 64 * shape.bytes;
    transfer.offset = unit * read_offset(syntax, "offset0");
    transfer.second_offset = unit * read_offset(syntax, "offset1");
  } else {
    transfer.offset = read_offset(syntax);
  }
  instruction.counter = Counter::lds;
  finish(instruction, transfer);
}

void add_ds(Table& table, const std::string& name, Shape shape, bool returns = true) {
  shape.space = Space::lds;
  const bool has_result = returns && shape.action != Action::store;
  table.add("ds_" + name, shape.with(has_result ? prepare_lds<true> : prepare_lds<false>));
}

void add_plain_transfers(Table& table) {
  const std::string read = is_rdna(table.chip) ? "load_" : "read_";
  const std::string write = is_rdna(table.chip) ? "store_" : "write_";
  for (const int bits : {8, 16, 32, 64, 96, 128}) {
    const auto bytes = static_cast<u8>(bits / 8);
    const auto named = [&](std::string stem, const char* type, const char* end = "") {
      return stem.append(type).append(std::to_string(bits)).append(end);
    };
    add_ds(table, named(write, "b"), {Action::store, bytes});
    if (bits >= 32) {
      add_ds(table, named(read, "b"), {Action::load, bytes});
      continue;
    }
    add_ds(table, named(write, "b", "_d16_hi"), {Action::store, bytes, false, Part::word1});
    for (const bool is_signed : {false, true}) {
      const char* type = is_signed ? "i" : "u";
      add_ds(table, named(read, type), {Action::load, bytes, is_signed});
      add_ds(table, named(read, type, "_d16"), {Action::load, bytes, is_signed, Part::word0});
      add_ds(table, named(read, type, "_d16_hi"), {Action::load, bytes, is_signed, Part::word1});
    }
  }
  add_ds(table, read + "addtid_b32", {.addressing = Addressing::by_lane});
  add_ds(table, write + "addtid_b32", {.action = Action::store, .addressing = Addressing::by_lane});
}

void add_pairs(Table& table, Addressing addressing, const std::string& cdna,
               const std::string& rdna) {
  const bool is_new = is_rdna(table.chip);
  const std::string read = is_new ? "load" + rdna : "read" + cdna;
  const std::string write = is_new ? "store" + rdna : "write" + cdna;
  const std::string exchange = (is_new ? "storexchg" + rdna : "wrxchg" + cdna) + "_rtn";
  for (const std::string type : {"_b32", "_b64"}) {
    const u8 bytes = type == "_b32" ? 4 : 8;
    const u8 swap = atomic_named("swap" + type);
    add_ds(table, read + type, {.bytes = bytes, .addressing = addressing});
    add_ds(table, write + type,
           {.action = Action::store, .bytes = bytes, .addressing = addressing});
    add_ds(table, exchange + type,
           {.action = Action::update, .bytes = bytes, .addressing = addressing, .atomic = swap});
  }
}

void add_lds_atomics(Table& table) {
  for (Shape shape{.action = Action::update}; const Atomic& atomic : atomics()) {
    shape.bytes = atomic.bytes;
    for (std::string name : atomic.names) {
      const std::size_t type = name.rfind('_');
      if (type == std::string::npos) continue;
      add_ds(table, name, shape, false);
      add_ds(table, name.insert(type, "_rtn"), shape);
    }
    ++shape.atomic;
  }
  add_ds(table, "append", {.action = Action::count_lanes, .atomic = atomic_named("add_u32")});
  add_ds(table, "consume", {.action = Action::count_lanes, .atomic = atomic_named("sub_u32")});
}

}  // namespace
}  // namespace kbench::emulator::transfers

namespace kbench::emulator {

void add_lds(Table& table) {
  using namespace transfers;
  add_plain_transfers(table);
  add_pairs(table, Addressing::pair, "2", "_2addr");
  add_pairs(table, Addressing::pair_by_64, "2st64", "_2addr_stride64");
  add_lds_atomics(table);
  const auto transposing = [&](const std::string& name, u8 bytes, u8 bits) {
    add_ds(table, name, {.action = Action::load_transposed, .bytes = bytes, .element_bits = bits});
  };
  transposing("read_b64_tr_b4", 8, 4);
  transposing("read_b96_tr_b6", 12, 6);
  transposing("read_b64_tr_b8", 8, 8);
  transposing("read_b64_tr_b16", 8, 16);
  table.add("ds_nop", {[](Wave&, const Instruction&) {}});
}

}  // namespace kbench::emulator
