#include "transfer.h"

// Reading the operands and modifiers that all memory instructions have.
namespace kbench::emulator::transfers {

const Operand& OperandReader::next() const {
  if (taken_ >= instruction_.operand_count) throw Unsupported();
  return instruction_.operands.at(taken_);
}

Operand OperandReader::take(bool is_expected) {
  const Operand& operand = next();
  if (!is_expected || operand.neg || operand.abs || operand.sext || operand.part != Part::whole) {
    throw Unsupported();
  }
  ++taken_;
  return operand;
}

void OperandReader::expect_end() const {
  if (taken_ != instruction_.operand_count) throw Unsupported();
}

bool read_cache_policy(Instruction& instruction, Syntax& syntax, Chip chip, Action action) {
  if (chip == Chip::gfx12) {
    const std::string_view scope = syntax.word("scope").value_or("SCOPE_CU");
    if (scope != "SCOPE_CU") instruction.scope = scope == "SCOPE_SE" ? Scope::block : Scope::device;
    syntax.flag("nv");
    return syntax.word("th").value_or("").ends_with("RETURN");
  }
  for (const std::string_view hint : {"dlc", "scc", "nt"}) syntax.flag(hint);
  const bool is_nontemporal = syntax.flag("slc");  // With glc too, yet it promises no coherence.
  // Scalar instructions say glc on every generation.
  const bool glc = syntax.flag("glc");
  const bool sc0 = syntax.flag("sc0");
  const bool sc1 = syntax.flag("sc1");
  // An atomic happens in the cache that the whole device shares.
  if (action == Action::update || sc1 || (glc && !is_nontemporal && action != Action::store)) {
    instruction.scope = Scope::device;
  } else if (sc0) {
    instruction.scope = Scope::block;
  }
  return glc || sc0;
}

i64 read_offset(Syntax& syntax, std::string_view name) {
  const i64 offset = syntax.number(name).value_or(0);
  constexpr i64 kBeyondAnyField = 1 << 24;
  if (offset <= -kBeyondAnyField || offset >= kBeyondAnyField) throw Unsupported();
  return offset;
}

void return_in_data(Instruction& instruction, u32 bytes) {
  instruction.append(instruction.operands[0]);
  instruction.operands[0].count = static_cast<u8>(registers_for(bytes));
}

Role role_of(Action action) {
  if (action == Action::store) return Role::stores;
  return action == Action::update || action == Action::count_lanes ? Role::updates : Role::loads;
}

}  // namespace kbench::emulator::transfers
