#include "decode.h"

#include <algorithm>
#include <span>

#include "wave/wave.h"

namespace kbench::emulator {

void Instruction::append(const Operand& operand) { insert(operand_count, operand); }

void Instruction::insert(int position, const Operand& operand) {
  if (operand_count == operands.size() || position > operand_count) throw Unsupported();
  std::shift_right(operands.begin() + position, operands.end(), 1);
  operands.at(position) = operand;
  ++operand_count;
}

namespace decoding {

Instruction one(std::string_view text, std::uint64_t encoding, const Isa& isa) {
  Syntax syntax(text);
  syntax.encoding = encoding;
  std::string name(syntax.mnemonic);
  if (name.starts_with("v_dual_")) {
    name.replace(0, std::string_view("v_dual").size(), "v");
    syntax.mnemonic = name;
  }
  const Meaning* meaning = Table::of(isa.chip).find(name);
  if (meaning == nullptr) throw Unsupported();
  Instruction instruction{
      .execute = meaning->execute, .formula = meaning->formula, .detail = meaning->detail};
  for (const Operand& operand : syntax.operands) instruction.append(operand);
  if (meaning->prepare != nullptr) meaning->prepare(instruction, syntax, isa);
  instruction.only_tests = name.starts_with("s_cmp") || name.starts_with("s_bitcmp");
  if (syntax.has_modifiers()) throw Unsupported();
  return instruction;
}

// Both halves of a dual issue read before either writes. So if the second reads the first's result
// register, it reads a copy.
void dual(Instruction first, Instruction second, const Isa& isa, std::vector<Instruction>& into) {
  const Operand result = first.operands[0];
  bool needs_copy = false;
  for (Operand& source : std::span(second.operands).subspan(1)) {
    if (!source.is_vector() || source.index != result.index) continue;
    source.index = kSpareVgpr;
    needs_copy = true;
  }
  if (needs_copy) {
    into.push_back(one("v_mov_b32 v0, v0", 0, isa));
    into.back().operands = {Operand::vector(kSpareVgpr), Operand::vector(result.index)};
  }
  into.push_back(std::move(first));
  into.push_back(std::move(second));
}

}  // namespace decoding

void decode(std::string_view text, std::uint64_t encoding, const Isa& isa,
            std::vector<Instruction>& into) {
  try {
    const std::size_t joint = text.find("::");
    Instruction first = decoding::one(text.substr(0, joint), encoding, isa);
    if (joint == std::string_view::npos) return into.push_back(std::move(first));
    decoding::dual(std::move(first), decoding::one(text.substr(joint + 2), encoding, isa), isa,
                   into);
  } catch (const Unsupported& lack) {
    const Execute refuse = [](Wave&, const Instruction& self) {
      throw Unsupported(self.get<Unsupported>().what());
    };
    into.push_back({.execute = refuse, .details = lack});
  }
}

}  // namespace kbench::emulator
